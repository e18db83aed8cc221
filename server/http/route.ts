import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { JSONParsed } from "hono/utils/types";
import { z } from "zod";
import { errorSchema } from "../../shared/api.ts";
import type { Env } from "./routing.ts";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type Address = `${Method} ${"P" | "/api/" | "/v1/"}${string}`;

/** A parameter of a path means the same in every route. */
const PARAMETERS = {
  project: "The project's name.",
  dataset: "The dataset's name.",
  app: "The app's name.",
  version: "The version's number.",
  label: "The label's name.",
  name: "An app, with a version or a label if need be: `tutor`, `tutor@3` or `tutor@production`.",
  run: "The run's id or number.",
  log: "The log's id.",
  review: "The review's id.",
  theme: "The theme's id, or that of any log in it.",
  check: "The check's name.",
  schedule: "The schedule's id.",
  view: "The view's name.",
  upload: "The upload's id.",
  hash: "The attachment's hash.",
  user: "The account's id or email.",
  invitation: "The invitation's id.",
  key: "The key's id.",
  operation: "The operation's name.",
};

interface Definition {
  /** The `operationId`, after which generated clients name their methods. */
  id: string;
  summary: string;
  description?: string;
  /** Only those that are more than any text. */
  params?: z.ZodObject;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  body?: z.ZodType;
  isBodyOptional?: true;
  /** A content type in which the body may come in place of JSON. */
  alsoTakes?: string;
  /** The body is a file, which the handler reads. */
  takesFile?: true;
  /** The handler checks the request itself, and is given none of its parts. */
  isUnchecked?: true;
  /** The handler returns a value of this. With neither `reply` nor `responses`, the status is 204. */
  reply?: z.ZodType;
  /** For a handler that makes its own response. */
  responses?: RouteConfig["responses"];
}

type NamesIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;
type PathOf<At> = At extends `${Method} P${infer Rest}`
  ? `/api/projects/{project}${Rest}`
  : At extends `${Method} ${infer Path}`
    ? Path
    : never;
type WithColons<Path> = Path extends `${infer Start}{${infer Name}}${infer Rest}`
  ? `${Start}:${Name}${WithColons<Rest>}`
  : Path & string;

type Parsed<Given, Part extends string> =
  Given extends Record<Part, infer Schema> ? z.output<Schema> : unknown;

interface Parts<At, Given> {
  params: Omit<Record<NamesIn<PathOf<At>>, string>, keyof Parsed<Given, "params">> & Parsed<Given, "params">;
  query: Parsed<Given, "query">;
  body: Parsed<Given, "body">;
}

type Reply<Given> = Given extends { reply: infer Schema }
  ? z.output<Schema> | Response
  : Given extends { responses: object }
    ? Response
    : unknown;

export interface Route<At extends Address = Address, Given = Definition> {
  at: At;
  definition: Given;
  handle: (c: Context<Env>, parts: never) => unknown;
}

/**
 * Describes a route once, for validation, the OpenAPI document and the typed client. As in policy.ts, P stands
 * for /api/projects/{project}.
 */
export function route<At extends Address, Given extends Definition>(
  at: At,
  definition: Given & Record<Exclude<keyof Given, keyof Definition>, never>,
  handle: (c: Context<Env>, parts: Parts<At, Given>) => Reply<Given> | Promise<Reply<Given>>,
): Route<At, Given> {
  return { at, definition, handle };
}

const json = (schema: z.ZodType) => ({ "application/json": { schema } });
export const FILE = { "application/octet-stream": { schema: { type: "string", format: "binary" } } } as const;

function configOf({ at, definition }: Route, tag: string): RouteConfig {
  const { id, summary, description, params, query, headers, body, alsoTakes, reply, responses } = definition;
  const [method = "", address = ""] = at.split(" ");
  const path = address.replace(/^P/, "/api/projects/{project}");
  const named = Object.entries(PARAMETERS)
    .filter(([name]) => path.includes(`{${name}}`))
    .sort(([a], [b]) => path.indexOf(`{${a}}`) - path.indexOf(`{${b}}`))
    .map(([name, words]) => {
      const schema: z.ZodType = params?.shape[name] ?? z.string();
      return [name, schema.describe(schema.description ?? words)];
    });
  const content = definition.takesFile
    ? FILE
    : body && { ...json(body), ...(alsoTakes && { [alsoTakes]: {} }) };
  return {
    method: method.toLowerCase() as Lowercase<Method>,
    path,
    operationId: id,
    tags: [tag],
    summary,
    description,
    request: {
      params: named.length > 0 ? z.object(Object.fromEntries(named)) : undefined,
      query,
      headers,
      body: content && { required: !definition.isBodyOptional, content },
    },
    responses: {
      default: { description: "The cause, and what to do about it.", content: json(errorSchema) },
      ...(responses ?? { [reply ? 200 : 204]: { description: "Done.", content: reply && json(reply) } }),
    },
  };
}

/** The validator's own refusal names no remedy, and `curl -d` meets it. */
const requireJson: MiddlewareHandler = ({ req }, next) => {
  if (/json/i.test(req.header("content-type") ?? "json")) return next();
  throw new HTTPException(415, { message: "Send the body as application/json: with curl, --json." });
};

export function serve(app: OpenAPIHono<Env>, route: Route, tag: string): void {
  const config = configOf(route, tag);
  async function answer(c: Context<Env>): Promise<Response> {
    const valid = (part: string): unknown => c.req.valid(part as never);
    const parts = { params: valid("param"), query: valid("query"), body: valid("json") };
    const reply = await route.handle(c, parts as never);
    if (route.definition.responses || reply instanceof Response) return reply as Response;
    return route.definition.reply ? c.json(reply as object) : c.body(null, 204);
  }
  if (route.definition.isUnchecked) {
    app.openAPIRegistry.registerPath(config);
    app.on(config.method, config.path.replace(/{(\w+)}/g, ":$1"), answer);
  } else app.openapi({ ...config, middleware: route.definition.body ? [requireJson] : [] }, answer as never);
}

type Sent<Given, Part extends string, As extends string> =
  Given extends Record<Part, infer Schema> ? Record<As, z.input<Schema>> : unknown;

type EndpointOf<One extends Route> = {
  input: ([NamesIn<PathOf<One["at"]>>] extends [never]
    ? object
    : { param: Record<NamesIn<PathOf<One["at"]>>, string> }) &
    Sent<One["definition"], "query", "query"> &
    Sent<One["definition"], "body", "json">;
  output: JSONParsed<Parsed<One["definition"], "reply">>;
  outputFormat: "json";
  status: 200;
};

/** What Hono's typed client needs to know of these routes. */
export type SchemaOf<Routes extends Route> = {
  [Path in PathOf<Routes["at"]> as WithColons<Path>]: {
    [One in Routes as One["at"] extends `${infer Verb} ${string}`
      ? PathOf<One["at"]> extends Path
        ? `$${Lowercase<Verb>}`
        : never
      : never]: EndpointOf<One>;
  };
};

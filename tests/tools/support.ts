import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { compileApp } from "../../server/apps/compile.ts";
import { DefinitionScope } from "../../server/base/definition-scope.ts";
import { Environment } from "../../server/base/environment.ts";
import { OPERATORS_REACH } from "../../server/base/reach.ts";
import { describeProblem } from "../../server/base/schema-problems.ts";
import { ModelClient } from "../../server/models/client.ts";
import { providerLookup } from "../../server/models/provider-lookup.ts";
import { appSchemas } from "../../shared/apps/app.ts";
import { UserError } from "../../shared/errors.ts";
import { cleanUp } from "../support/cleanup.ts";
import { startModelServer } from "../support/model-server.ts";

/** A server that notes its requests. The handler gives `{ status, headers, body }`, or `{ drop: true }`. */
export async function startApi(handler = () => ({ body: { ok: true } })) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    const reply = await handler(request, requests.length - 1);
    if (reply.drop) return response.destroy();
    const body = typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body);
    response.writeHead(reply.status ?? 200, reply.headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close().closeAllConnections());
  const lines = () => requests.map(({ method, url }) => `${method} ${url}`);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, lines };
}

const json = (schema) => ({ content: { "application/json": { schema } } });
const note = { $ref: "#/components/schemas/Note" };

export const NOTES = {
  openapi: "3.0.3",
  info: { title: "Notes", version: "1" },
  servers: [{ url: "https://notes.example" }],
  paths: {
    "/notes": {
      get: {
        operationId: "listNotes",
        summary: "List notes.",
        parameters: [
          { name: "q", in: "query", required: true, schema: { type: "string" } },
          { name: "limit", in: "query", schema: { type: "integer", maximum: 50 } },
          { name: "api_key", in: "query", schema: { type: "string" } },
        ],
      },
      post: {
        operationId: "addNote",
        summary: "Add a note.",
        requestBody: { required: true, ...json(note) },
        responses: { 201: json(note) },
      },
    },
    "/notes/search": { post: { operationId: "searchNotes", requestBody: json({ type: "object" }) } },
    "/notes/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
      get: { operationId: "getNote", summary: "Read a note." },
      delete: { operationId: "deleteNote", summary: "Delete a note.", responses: { 204: {} } },
    },
  },
  components: {
    schemas: {
      Note: {
        type: "object",
        required: ["id", "text"],
        properties: {
          id: { type: "integer", readOnly: true, example: 7 },
          text: { type: "string" },
          replies: { type: "array", items: note },
        },
      },
    },
  },
};

export function setupWith({ env = {}, ...rest } = {}) {
  const environment = new Environment({ OPENAI_BASE_URL: "http://127.0.0.1/never-called", ...env });
  const scope = new DefinitionScope({ environment, locate: (one) => new UserError(describeProblem(one)) });
  const providers = providerLookup({}, scope, environment, {});
  return { scope, environment, providers, folder: ".", reach: OPERATORS_REACH, ...rest };
}

export const POLICY = {
  signal: new AbortController().signal,
  timeoutMs: 60_000,
  retries: 2,
  pause: async () => {},
};

export const compile = (definition, options) =>
  compileApp(appSchemas.model.parse({ model: "any", ...definition }), setupWith(options));

/** Asks an app once, in this process. The model gives `replies` in order, or is the handler that they are. */
export async function ask(
  definition,
  replies,
  { input = "Please see to my notes.", env, prices = {}, onText, ...options } = {},
) {
  const model = await startModelServer(
    Array.isArray(replies) ? ({ index }) => replies[index] ?? "Done." : replies,
  );
  const setup = setupWith({ env: { ...model.env, ...env }, ...options });
  const app = await compileApp(appSchemas.model.parse({ model: "any", ...definition }), setup);
  const steps = [];
  const models = new ModelClient({ environment: setup.environment, prices });
  const call = { ...POLICY, repeat: 0, history: [], models, onText, step: (step) => steps.push(step) };
  const answer = await app.answer({ input }, call).catch((error) => ({ error: error.message }));
  const names = steps.map(({ name, attributes }) => attributes?.stage ?? name);
  return { ...answer, app, model, steps, names, calls: steps.filter(({ kind }) => kind === "tool") };
}

export const choose = (action) => JSON.stringify({ rationale: `It needs ${action}.`, action });
export const calling = (name, values) => ({ toolCalls: [{ name, arguments: values }] });

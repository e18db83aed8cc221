import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { errorSchema, type Page, type PageQuery } from "../../shared/api.ts";
import { UserError } from "../../shared/errors.ts";
import { isRecord, type Path } from "../../shared/values.ts";
import { actorOf, type Caller } from "../access/callers.ts";
import type { Gate } from "../access/gate.ts";
import { describeProblem } from "../base/schema-problems.ts";
import { cursorKey } from "../db/queries.ts";
import type { Db } from "../db/types.ts";
import type { JobQueue } from "../jobs/types.ts";
import type { Operator } from "../operator/operator.ts";
import type { Actor } from "../projects/actor.ts";
import { getProject, type StoredProject } from "../projects/projects.ts";
import { refuseDeepValue } from "./nesting.ts";

export interface Env {
  Variables: Services & { needsSignIn: boolean; caller: Caller; projectInPath: string | undefined };
}

export interface Services {
  db: Db;
  operator: Operator;
  jobs: JobQueue;
  gate: Gate;
}

/** Whatever a request says, a `reviewer` in it is whoever sent it. */
function signAs({ sign }: Actor, request: unknown): void {
  if (!sign || !isRecord(request)) return;
  for (const part of [request, ...(Array.isArray(request.reviews) ? request.reviews : [])]) {
    if (isRecord(part) && typeof part.reviewer === "string") part.reviewer = sign(part.reviewer);
  }
}

/** A group of routes. A request that does not fit its schema is refused with the place of the fault. */
export function routes(): OpenAPIHono<Env> {
  return new OpenAPIHono<Env>({
    defaultHook(result, c) {
      if (result.success) {
        refuseDeepValue(result.data);
        return signAs(actorOf(c.var.caller), result.data);
      }
      const problems = result.error.issues
        .slice(0, 5)
        .map(({ path, message }) => ({ path: path as Path, message }));
      throw new UserError(problems.map(describeProblem).join(" "));
    },
  });
}

export const P = "/api/projects/{project}";
export const projectParams = z.object({ project: z.string() });

export function projectOf(context: Context<Env>): Promise<StoredProject> {
  return getProject(context.var.db, context.req.param("project") ?? "");
}

/** A page of a list that is short enough to be read whole. */
export function pageIn<Item>(items: Item[], { limit, cursor }: PageQuery): Page<Item> {
  const [start = 0] = cursorKey(cursor);
  const end = start + limit;
  return { items: items.slice(start, end), nextCursor: end < items.length ? String(end) : null };
}

type Json<Schema> = { content: { "application/json": { schema: Schema } } };

export function jsonBody<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { required: true, content: { "application/json": { schema } } };
}

function jsonReply<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
): Json<Schema> & { description: string } {
  return { description, content: { "application/json": { schema } } };
}

export const refusals = { "4XX": jsonReply(errorSchema, "The cause, and what to do about it.") } as const;

export function replies<Schema extends z.ZodType>(
  schema: Schema,
): { 200: Json<Schema> & { description: string } } & typeof refusals {
  return { 200: jsonReply(schema, "Done."), ...refusals };
}

export const noReply = { 204: { description: "Done." }, ...refusals } as const;

import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { errorSchema } from "../../shared/api.ts";
import { UserError } from "../../shared/errors.ts";
import type { Path } from "../../shared/values.ts";
import { describeProblem } from "../base/schema-problems.ts";
import type { Db } from "../db/types.ts";
import type { JobQueue } from "../jobs/types.ts";
import type { Operator } from "../operator/operator.ts";
import { getProject, type StoredProject } from "../projects/projects.ts";

export interface Env {
  Variables: { db: Db; operator: Operator; jobs: JobQueue };
}

/** A group of routes. A request that does not fit its schema is refused with the place of the fault. */
export function routes(): OpenAPIHono<Env> {
  return new OpenAPIHono<Env>({
    defaultHook(result) {
      if (result.success) return;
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

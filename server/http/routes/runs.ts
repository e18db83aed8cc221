import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { caseSchema } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { type RunDetail, runDetailSchema, runSchema } from "../../../shared/runs/run.ts";
import { listRuns, sizeOfRuns, summariseRuns, withoutDetail } from "../../analysis/run-summaries.ts";
import { findCase } from "../../datasets/cases.ts";
import { deleteRun, getRun, renameRun } from "../../runs/runs.ts";
import type { StoredRun } from "../../runs/tables.ts";
import { readResults } from "../cancellable.ts";
import { type Env, jsonBody, noReply, P, projectOf, projectParams, replies, routes } from "../routing.ts";

const path = `${P}/runs/{run}` as const;
const params = projectParams.extend({ run: z.string().describe("The run's id or number.") });

export async function runOf(c: Context<Env>): Promise<StoredRun> {
  return getRun(c.var.db, (await projectOf(c)).id, c.req.param("run") ?? "");
}

export async function detailOf(c: Context<Env>, { projectId, id, total }: StoredRun): Promise<RunDetail> {
  const [detail] = await readResults(c, [{ total }], (db) => summariseRuns(db, projectId, [id]));
  if (!detail) throw new UserError(`The run "${id}" has been deleted.`, "not_found");
  return detail;
}

export const runRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/runs`,
      summary: "List runs, newest first",
      request: {
        params: projectParams,
        query: pageQuerySchema.extend({ dataset: z.string().optional(), batch: z.string().optional() }),
      },
      responses: replies(pageSchema(runSchema)),
    }),
    async (c) => {
      const { id } = await projectOf(c);
      const all = await sizeOfRuns(c.var.db, id);
      return c.json(await readResults(c, [all], (db) => listRuns(db, id, c.req.valid("query"))), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path,
      summary: "Get a run",
      request: { params },
      responses: replies(runDetailSchema),
    }),
    async (c) => c.json(await detailOf(c, await runOf(c)), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path,
      summary: "Name a run",
      request: { params, body: jsonBody(z.object({ name: z.string().trim().max(100).nullable() })) },
      responses: replies(runSchema),
    }),
    async (c) => {
      const run = await runOf(c);
      await renameRun(c.var.db, run, c.req.valid("json").name || null);
      return c.json(withoutDetail(await detailOf(c, run)), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path,
      summary: "Delete a run. Its reviews are kept",
      request: { params },
      responses: noReply,
    }),
    async (c) => {
      await deleteRun(c.var.db, await runOf(c));
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${path}/case`,
      summary: "Get a case as a run saw it",
      request: { params, query: z.object({ id: z.string() }) },
      responses: replies(caseSchema),
    }),
    async (c) => {
      const { id } = c.req.valid("query");
      const found = await findCase(c.var.db, await runOf(c), id);
      if (!found) throw new UserError(`This run has no case "${id}".`, "not_found");
      return c.json(found, 200);
    },
  );

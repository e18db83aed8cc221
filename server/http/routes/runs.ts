import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { caseSchema } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { runDetailSchema, runSchema } from "../../../shared/runs/run.ts";
import { serverRunSchema } from "../../../shared/runs/server-run.ts";
import { listRuns, sizeOfRuns } from "../../analysis/runs/summaries.ts";
import { findCase } from "../../datasets/cases.ts";
import { deleteRun, renameRun } from "../../runs/runs.ts";
import { cancelRun } from "../../runs/server/chunks.ts";
import { startServerRun } from "../../runs/server/start.ts";
import { readResults } from "../cancellable.ts";
import { route } from "../route.ts";
import { detailOf, projectOf, runOf } from "./common.ts";

export const runRoutes = [
  route(
    "GET P/runs",
    {
      id: "listRuns",
      summary: "List runs, newest first",
      query: pageQuerySchema.extend({ dataset: z.string().optional(), batchId: z.string().optional() }),
      reply: pageSchema(runSchema),
    },
    async (c, { query }) => {
      const { id } = await projectOf(c);
      const all = await sizeOfRuns(c.var.db, id);
      return readResults(c, [all], (db) => listRuns(db, id, query));
    },
  ),
  route("GET P/runs/{run}", { id: "getRun", summary: "Get a run", reply: runDetailSchema }, async (c) =>
    detailOf(c, await runOf(c)),
  ),
  route(
    "PATCH P/runs/{run}",
    {
      id: "updateRun",
      summary: "Name a run",
      body: z.object({ name: z.string().trim().max(100).nullable() }),
      reply: runDetailSchema,
    },
    async (c, { body }) => {
      const run = await runOf(c);
      await renameRun(c.var.db, run, body.name || null);
      return detailOf(c, run);
    },
  ),
  route(
    "DELETE P/runs/{run}",
    { id: "deleteRun", summary: "Delete a run. Its reviews are kept" },
    async (c) => deleteRun(c.var.db, await runOf(c)),
  ),
  route(
    "GET P/runs/{run}/case",
    {
      id: "getRunCase",
      summary: "Get a case as a run saw it",
      query: z.object({ id: z.string() }),
      reply: caseSchema,
    },
    async (c, { query }) => {
      const { id } = query;
      const found = await findCase(c.var.db, await runOf(c), id);
      if (!found) throw new UserError(`This run has no case "${id}".`, "not_found");
      return found;
    },
  ),
  route(
    "POST P/runs",
    {
      id: "startServerRun",
      summary: "Start a run of a stored app over a dataset, which the server or its workers execute",
      body: serverRunSchema,
      reply: runDetailSchema,
    },
    async (c, { body }) => {
      const run = await startServerRun(c.var, (await projectOf(c)).id, body);
      return detailOf(c, run);
    },
  ),
  route(
    "POST P/runs/{run}/cancel",
    {
      id: "cancelServerRun",
      summary: "Cancel a run that was started on the server. Its results so far are kept",
      reply: runDetailSchema,
    },
    async (c) => {
      const run = await runOf(c);
      await cancelRun(c.var.db, run);
      return detailOf(c, run);
    },
  ),
];

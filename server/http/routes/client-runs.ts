import { z } from "zod";
import { nameSchema, pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import {
  clientRunIdSchema,
  newResultsSchema,
  pendingCaseSchema,
  runEndSchema,
  runStartSchema,
  savedResultSchema,
} from "../../../shared/runs/client-run.ts";
import { runDetailSchema } from "../../../shared/runs/run.ts";
import { Environment } from "../../base/environment.ts";
import { pendingCases } from "../../runs/client/pending.ts";
import { endClientRun, saveClientResults } from "../../runs/client/results.ts";
import { startClientRun } from "../../runs/client/start.ts";
import { route } from "../route.ts";
import { detailOf, runOf } from "./common.ts";

export const clientRunRoutes = [
  route(
    "PUT P/runs/{run}",
    {
      id: "startClientRun",
      summary: "Start a run that the client executes, under an id that it makes up",
      params: z.object({ project: nameSchema, run: clientRunIdSchema }),
      body: runStartSchema,
      reply: runDetailSchema,
    },
    async (c, { params, body }) => {
      const { project, run } = params;
      return detailOf(c, await startClientRun(c.var.db, project, run, body));
    },
  ),
  route(
    "GET P/runs/{run}/pending",
    {
      id: "listPendingCases",
      summary: "List a run's cases that still lack a result",
      query: pageQuerySchema,
      reply: pageSchema(pendingCaseSchema),
    },
    async (c, { query }) => pendingCases(c.var.db, await runOf(c), query),
  ),
  route(
    "POST P/runs/{run}/results",
    {
      id: "createResults",
      summary: "Add results to a run. The first for each case and repeat stands",
      body: newResultsSchema,
      reply: z.object({ results: z.array(savedResultSchema) }),
    },
    async (c, { body }) => {
      const results = await saveClientResults(c.var.db, await runOf(c), body, new Environment(process.env));
      return { results };
    },
  ),
  route(
    "POST P/runs/{run}/end",
    {
      id: "endClientRun",
      summary: "Finish or stop a run that the client executes",
      body: runEndSchema,
      reply: runDetailSchema,
    },
    async (c, { body }) => {
      const run = await runOf(c);
      await endClientRun(c.var.db, run, body);
      return detailOf(c, run);
    },
  ),
];

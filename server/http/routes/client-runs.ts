import { createRoute } from "@hono/zod-openapi";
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
import { jsonBody, P, projectParams, replies, routes } from "../routing.ts";
import { detailOf, runOf } from "./runs.ts";

const path = `${P}/runs/{run}` as const;
const params = projectParams.extend({ run: z.string().describe("The run's id or number.") });

export const clientRunRoutes = routes()
  .openapi(
    createRoute({
      method: "put",
      path,
      summary: "Start a run that the client executes, under an id that it makes up",
      request: {
        params: z.object({ project: nameSchema, run: clientRunIdSchema }),
        body: jsonBody(runStartSchema),
      },
      responses: replies(runDetailSchema),
    }),
    async (c) => {
      const { project, run } = c.req.valid("param");
      return c.json(
        await detailOf(c, await startClientRun(c.var.db, project, run, c.req.valid("json"))),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${path}/pending`,
      summary: "List a run's cases that still lack a result",
      request: { params, query: pageQuerySchema },
      responses: replies(pageSchema(pendingCaseSchema)),
    }),
    async (c) => c.json(await pendingCases(c.var.db, await runOf(c), c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${path}/results`,
      summary: "Add results to a run. The first for each case and repeat stands",
      request: { params, body: jsonBody(newResultsSchema) },
      responses: replies(z.object({ results: z.array(savedResultSchema) })),
    }),
    async (c) => {
      const results = await saveClientResults(
        c.var.db,
        await runOf(c),
        c.req.valid("json"),
        new Environment(process.env),
      );
      return c.json({ results }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${path}/end`,
      summary: "Finish or stop a run that the client executes",
      request: { params, body: jsonBody(runEndSchema) },
      responses: replies(runDetailSchema),
    }),
    async (c) => {
      const run = await runOf(c);
      await endClientRun(c.var.db, run, c.req.valid("json"));
      return c.json(await detailOf(c, run), 200);
    },
  );

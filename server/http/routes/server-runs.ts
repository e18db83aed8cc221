import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { runDetailSchema } from "../../../shared/runs/run.ts";
import { serverRunSchema } from "../../../shared/runs/server-run.ts";
import { cancelRun } from "../../runs/server/chunks.ts";
import { startServerRun } from "../../runs/server/start.ts";
import { jsonBody, P, projectOf, projectParams, replies, routes } from "../routing.ts";
import { detailOf, runOf } from "./runs.ts";

export const serverRunRoutes = routes()
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/runs`,
      summary: "Start a run of a stored app over a dataset, which the server or its workers execute",
      request: { params: projectParams, body: jsonBody(serverRunSchema) },
      responses: replies(runDetailSchema),
    }),
    async (c) => {
      const run = await startServerRun(c.var, (await projectOf(c)).id, c.req.valid("json"));
      return c.json(await detailOf(c, run), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/runs/{run}/cancel`,
      summary: "Cancel a run that was started on the server. Its results so far are kept",
      request: { params: projectParams.extend({ run: z.string().describe("The run's id or number.") }) },
      responses: replies(runDetailSchema),
    }),
    async (c) => {
      const run = await runOf(c);
      await cancelRun(c.var.db, run);
      return c.json(await detailOf(c, run), 200);
    },
  );

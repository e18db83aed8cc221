import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import {
  calibrationSchema,
  cellSchema,
  judgedAnswerSchema,
  judgeEditSchema,
  sampleSchema,
} from "../../../shared/analysis/calibration.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { runSchema } from "../../../shared/runs/run.ts";
import { calibrate, checkNamed } from "../../analysis/calibration/calibrate.ts";
import { rescoreWithEdit } from "../../analysis/calibration/edit-judge.ts";
import { judgedAnswers } from "../../analysis/calibration/judged-answers.ts";
import { summariseRuns, withoutDetail } from "../../analysis/run-summaries.ts";
import { Environment } from "../../base/environment.ts";
import { tell } from "../../base/output.ts";
import { only } from "../../db/types.ts";
import { jsonBody, P, projectParams, replies, routes } from "../routing.ts";
import { runOf } from "./runs.ts";

const path = `${P}/runs/{run}` as const;
const params = projectParams.extend({ run: z.string().describe("The run's id or number.") });
const query = z.object({
  check: z.string().optional().describe("Default: the run's only judge, or its only check."),
  sample: sampleSchema.default("all"),
});

export const calibrationRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${path}/calibration`,
      summary: "Measure one of a run's checks against the reviews of its answers",
      request: { params, query },
      responses: replies(calibrationSchema),
    }),
    async (c) => {
      const { check, sample } = c.req.valid("query");
      const run = await runOf(c);
      return c.json(await calibrate(c.var.db, run, checkNamed(run, check), sample), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${path}/calibration/answers`,
      summary: "List the answers behind a calibration",
      request: {
        params,
        query: query.extend({
          ...pageQuerySchema.shape,
          cell: cellSchema.optional().describe("Default: the disagreements, which are fn and fp."),
        }),
      },
      responses: replies(pageSchema(judgedAnswerSchema)),
    }),
    async (c) => {
      const { check, cell, ...rest } = c.req.valid("query");
      const run = await runOf(c);
      return c.json(
        await judgedAnswers(c.var.db, run, checkNamed(run, check), {
          ...rest,
          cells: cell ? [cell] : ["fn", "fp"],
        }),
        200,
      );
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${path}/rescorings`,
      summary: "Score a run's answers again with an edited judge",
      description: "Gives the new run at once, while it is still running. Deleting that run stops it.",
      request: { params, body: jsonBody(judgeEditSchema) },
      responses: replies(runSchema),
    }),
    async (c) => {
      const { db, operator } = c.var;
      const { run, finished } = await rescoreWithEdit(
        { db, operator, project: c.req.valid("param").project },
        await runOf(c),
        c.req.valid("json"),
        new Environment(process.env),
      );
      finished.catch((error: unknown) => tell("error", `Re-scoring as run ${run.number} failed.`, { error }));
      return c.json(withoutDetail(only(await summariseRuns(db, run.projectId, [run.id]))), 200);
    },
  );

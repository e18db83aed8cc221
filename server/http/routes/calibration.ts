import { z } from "zod";
import {
  calibrationSchema,
  cellSchema,
  judgedAnswerSchema,
  judgeEditSchema,
  sampleSchema,
} from "../../../shared/analysis/calibration.ts";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { runDetailSchema } from "../../../shared/runs/run.ts";
import { calibrate, checkNamed } from "../../analysis/calibration/calibrate.ts";
import { rescoreWithEdit } from "../../analysis/calibration/edit-judge.ts";
import { judgedAnswers } from "../../analysis/calibration/judged-answers.ts";
import { Environment } from "../../base/environment.ts";
import { tell } from "../../base/output.ts";
import { route } from "../route.ts";
import { detailOf, runOf } from "./common.ts";

const calibrationQuery = z.object({
  check: z.string().optional().describe("Default: the run's only judge, or its only check."),
  sample: sampleSchema.default("all"),
});

export const calibrationRoutes = [
  route(
    "GET P/runs/{run}/calibration",
    {
      id: "getCalibration",
      summary: "Measure one of a run's checks against the reviews of its answers",
      query: calibrationQuery,
      reply: calibrationSchema,
    },
    async (c, { query }) => {
      const { check, sample } = query;
      const run = await runOf(c);
      return calibrate(c.var.db, run, checkNamed(run, check), sample);
    },
  ),
  route(
    "GET P/runs/{run}/calibration/answers",
    {
      id: "listJudgedAnswers",
      summary: "List the answers behind a calibration",
      query: calibrationQuery.extend({
        ...pageQuerySchema.shape,
        cell: cellSchema.optional().describe("Default: the disagreements, which are fn and fp."),
      }),
      reply: pageSchema(judgedAnswerSchema),
    },
    async (c, { query }) => {
      const { check, cell, ...rest } = query;
      const run = await runOf(c);
      return judgedAnswers(c.var.db, run, checkNamed(run, check), {
        ...rest,
        cells: cell ? [cell] : ["fn", "fp"],
      });
    },
  ),
  route(
    "POST P/runs/{run}/rescore",
    {
      id: "rescoreRun",
      summary: "Score a run's answers again with an edited judge",
      description: "Gives the new run at once, while it is still running. Deleting that run stops it.",
      body: judgeEditSchema,
      reply: runDetailSchema,
    },
    async (c, { params, body }) => {
      const { db, operator } = c.var;
      const { run, finished } = await rescoreWithEdit(
        { db, operator, project: params.project },
        await runOf(c),
        body,
        new Environment(process.env),
      );
      finished.catch((error: unknown) => tell("error", `Re-scoring as run ${run.number} failed.`, { error }));
      return detailOf(c, run);
    },
  ),
];

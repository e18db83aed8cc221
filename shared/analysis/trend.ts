import { z } from "zod";
import { intervalSchema } from "../api.ts";
import { checkTotalSchema, runSchema } from "../runs/run.ts";
import { measureSchema } from "./comparison.ts";

const count = z.number().int();

/** The runs of one app over one dataset. Those over some of its tags are a series of their own. */
const seriesKeySchema = runSchema.pick({ dataset: true, app: true, tags: true });
export type SeriesKey = z.infer<typeof seriesKeySchema>;

const runReferenceSchema = runSchema.pick({ id: true, number: true, app: true, version: true });
export type RunReference = z.infer<typeof runReferenceSchema>;

export const seriesSchema = seriesKeySchema
  .extend({ runs: count, versions: count, lastRunAt: runSchema.shape.createdAt })
  .meta({ id: "Series" });
export type Series = z.infer<typeof seriesSchema>;

export const trendCasesSchema = z.enum(["all", "common"]);
export type TrendCases = z.infer<typeof trendCasesSchema>;

const meanSchema = z.object({ mean: z.number(), interval: intervalSchema.nullable() });
export type Mean = z.infer<typeof meanSchema>;

const trendPointSchema = runSchema
  .pick({
    ...{ id: true, number: true, app: true, version: true, status: true, createdAt: true },
    ...{ datasetVersion: true, passed: true, failed: true, errors: true, unscored: true },
    ...{ passRate: true, interval: true, review: true, approvalRate: true, approvalInterval: true },
  })
  .extend({
    cost: meanSchema.nullable().describe("US dollars an answer. Null if any answer's is unknown."),
    latencyMs: meanSchema.nullable(),
    checks: z.array(checkTotalSchema),
    base: runReferenceSchema
      .nullable()
      .describe("What to compare it with: the last finished run of another version, or else of its own."),
    datasetChange: z.string().nullable().describe("How the dataset differs from that of the run before."),
    checkChanges: z.array(z.object({ name: z.string(), change: z.enum(["added", "changed", "removed"]) })),
  })
  .meta({ id: "TrendPoint" });
export type TrendPoint = z.infer<typeof trendPointSchema>;

export const trendSchema = z
  .object({
    points: z.array(trendPointSchema).describe("One for each run, oldest first."),
    earlier: count.describe("Runs of the series before the first point."),
    commonCases: count.describe("The cases that every one of these runs covers."),
    by: measureSchema.describe("Checks, unless they scored nothing in the last run."),
  })
  .meta({ id: "Trend" });
export type Trend = z.infer<typeof trendSchema>;

/** In the order in which the heat map lists them. Errors decide nothing, as an outage is not a regression. */
export const caseCourseSchema = z.enum(["broken", "flaky", "fixed", "failing", "passing", "unscored"]);
export type CaseCourse = z.infer<typeof caseCourseSchema>;

const caseHistorySchema = z
  .object({
    caseId: z.string(),
    input: z.string().describe("A preview."),
    course: caseCourseSchema.describe(
      "`broken` and `fixed` have had the opposite result before. `flaky` had both when it was last scored.",
    ),
    cells: z
      .array(z.object({ passed: count, scored: count, errors: count, logId: z.string() }).nullable())
      .describe("In the order of the trend's points. Null where that run has no result for the case."),
  })
  .meta({ id: "CaseHistory" });
export type CaseHistory = z.infer<typeof caseHistorySchema>;

export const heatMapSchema = z
  .object({
    runs: z.array(runReferenceSchema),
    counts: z.record(caseCourseSchema, count),
    items: z.array(caseHistorySchema),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: "HeatMap" });
export type HeatMap = z.infer<typeof heatMapSchema>;

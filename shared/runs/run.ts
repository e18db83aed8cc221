import { z } from "zod";
import { measurementSchema } from "../analysis/calibration.ts";
import { intervalSchema, timestampSchema } from "../api.ts";
import { STORED_APP_KINDS } from "../apps/app.ts";
import { knowledgeSeenSchema } from "../apps/knowledge.ts";

export const resultStatusSchema = z.enum(["passed", "failed", "error", "unscored"]);
export type ResultStatus = z.infer<typeof resultStatusSchema>;

const count = z.number().int();

/** The name under which the cases' own checks are counted as one. */
export const CASE_CHECKS = "case checks";

export const checkTotalSchema = z
  .object({
    name: z.string(),
    ofCase: z.boolean().describe("The cases' own checks, counted as one that passes where all of them do."),
    informational: z.boolean(),
    passed: count,
    failed: count,
    errors: count.describe("The check could not answer, or the app gave it nothing to score."),
    skipped: count,
    passRate: z.number().nullable().describe("passed / (passed + failed + errors)."),
    interval: intervalSchema.nullable(),
    mean: z.number().nullable().describe("Of the scores that it gave."),
    measurement: measurementSchema.nullish().describe("For a judge, whether reviewers bear it out."),
  })
  .meta({ id: "CheckTotal" });
export type CheckTotal = z.infer<typeof checkTotalSchema>;

const reliabilitySchema = z.object({
  k: count,
  all: z.number().describe("pass^k: the chance that k tries at a case all pass."),
  any: z.number().describe("pass@k: the chance that at least one does."),
});

export const runSchema = z
  .object({
    id: z.string(),
    number: count.describe("Counts up within the project, and is never reused."),
    name: z.string().nullable(),
    batchId: z.string().describe("Shared by the runs that one command started."),
    status: z.enum(["running", "finished", "stopped"]),
    stopReason: z.string().nullable(),
    onServer: z.boolean().describe("The server and its workers execute it, so it can be cancelled."),
    waiting: z.boolean().describe("It is running, but no server or worker has it in hand just now."),
    app: z.string(),
    version: count,
    kind: z.enum(STORED_APP_KINDS),
    model: z.string().nullable(),
    dataset: z.string(),
    datasetVersion: count,
    tags: z.array(z.string()).describe("Those that selected its cases and checks. Empty: all of them ran."),
    repeats: count,
    replayed: z.boolean().describe("The model's replies came from a recording."),
    rescoredFrom: z
      .object({ id: z.string(), number: count })
      .nullable()
      .describe("The run whose answers were scored again to make this one. No app was called."),
    knowledge: z.array(knowledgeSeenSchema).describe("The content that the app searched, by entry."),
    suiteFile: z.string().nullable(),
    commit: z.string().nullable(),
    createdAt: timestampSchema,
    finishedAt: timestampSchema.nullable(),
    total: count.describe("Cases times repeats."),
    remaining: count.describe("Results that have not arrived."),
    passed: count,
    failed: count,
    errors: count,
    unscored: count,
    cached: count,
    passRate: z.number().nullable().describe("passed / (passed + failed + errors)."),
    interval: intervalSchema.nullable(),
    reliability: z
      .array(reliabilitySchema)
      .describe("For k from 1 to the repeats, with errors as failures. Empty without repeats."),
    flaky: count.describe("Cases that passed in some repeats and not in others."),
    review: z.object({ up: count, down: count, pending: count }),
    disputed: count.describe("Answers on which reviewers disagree. They are in none of the review counts."),
    approvalRate: z.number().nullable().describe("up / (up + down)."),
    approvalInterval: intervalSchema.nullable(),
    usage: z.object({ inputTokens: count.nullable(), outputTokens: count.nullable() }),
    cost: z
      .number()
      .nullable()
      .describe("The app's, in US dollars, cached replies included. Null if any answer's is unknown."),
    judgeCost: z
      .number()
      .nullable()
      .describe("Of the checks' own model calls. 0 without any, null if unknown."),
    judgeTokens: count.nullable(),
    meanLatencyMs: z.number().nullable(),
  })
  .meta({ id: "Run" });
export type Run = z.infer<typeof runSchema>;

const definition = z.record(z.string(), z.unknown());

export const runDetailSchema = runSchema
  .extend({
    definition: definition.describe("The app version, as in the suite file."),
    checks: z.array(z.object({ name: z.string(), version: count, definition, basis: definition.optional() })),
    checkTotals: z.array(checkTotalSchema).describe("In the suite's order, and then the cases' own."),
    settings: definition,
    canJudge: z
      .boolean()
      .describe("Whether it had a model to judge a case's own checks: a judge, or the app's."),
  })
  .meta({ id: "RunDetail" });
export type RunDetail = z.infer<typeof runDetailSchema>;

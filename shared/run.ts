import { z } from "zod";
import { intervalSchema, timestampSchema } from "./api.ts";
import { APP_KINDS } from "./app.ts";

export const resultStatusSchema = z.enum(["passed", "failed", "error", "unscored"]);
export type ResultStatus = z.infer<typeof resultStatusSchema>;

const count = z.number().int();

export const runSchema = z
  .object({
    id: z.string(),
    number: count.describe("Counts up within the project, and is never reused."),
    name: z.string().nullable(),
    batchId: z.string().describe("Shared by the runs that one command started."),
    status: z.enum(["running", "finished", "stopped"]),
    stopReason: z.string().nullable(),
    app: z.string(),
    version: count,
    kind: z.enum(APP_KINDS),
    model: z.string().nullable(),
    dataset: z.string(),
    datasetVersion: count,
    repeats: count,
    replayed: z.boolean().describe("The model's replies came from a recording."),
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
    review: z.object({ up: count, down: count, pending: count }),
    disputed: count.describe("Answers on which reviewers disagree. They are in none of the review counts."),
    approvalRate: z.number().nullable().describe("up / (up + down)."),
    approvalInterval: intervalSchema.nullable(),
    usage: z.object({ inputTokens: count.nullable(), outputTokens: count.nullable() }),
    cost: z
      .number()
      .nullable()
      .describe("US dollars, cached replies included. Null if any answer's is unknown."),
    meanLatencyMs: z.number().nullable(),
  })
  .meta({ id: "Run" });
export type Run = z.infer<typeof runSchema>;

const definition = z.record(z.string(), z.unknown());

export const runDetailSchema = runSchema
  .extend({
    definition: definition.describe("The app version, as in the suite file."),
    checks: z.array(z.object({ name: z.string(), version: count, definition })),
    settings: definition,
  })
  .meta({ id: "RunDetail" });
export type RunDetail = z.infer<typeof runDetailSchema>;

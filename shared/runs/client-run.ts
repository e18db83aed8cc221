import { z } from "zod";
import { idSchema, nameSchema } from "../api.ts";
import { scoreSchema } from "../checks/score.ts";
import { caseSchema } from "../datasets/case.ts";
import { LIMITS } from "../limits.ts";
import { stepSchema } from "../logs/step.ts";
import { resultStatusSchema } from "./run.ts";
import { runSettingsSchema } from "./suite.ts";

// A client run is executed by another process, such as an SDK's `evaluate`, which stores it over HTTP.

export const clientRunIdSchema = z
  .string()
  .regex(/^[\w-]{12,64}$/, "a run's id has 12 to 64 letters, digits, hyphens or underscores");

const runner = idSchema.describe("Any id that the client makes up. Only its holder can add to the run.");
const fingerprint = z
  .string()
  .max(200)
  .describe("Stands for the code, which is never sent. A change makes a new version.");

export const runStartSchema = z
  .strictObject({
    runner,
    name: z.string().trim().max(100).optional(),
    batchId: clientRunIdSchema.optional().describe("Shared by runs that belong side by side."),
    app: z.strictObject({
      name: nameSchema,
      definition: z.strictObject({ function: fingerprint, version: z.string().max(200).optional() }),
    }),
    dataset: nameSchema,
    cases: z
      .array(z.unknown())
      .optional()
      .describe(
        "As in a suite's own list. They are synced into the dataset, which the run then covers whole.",
      ),
    prefer: z
      .enum(["file", "database"])
      .optional()
      .describe("Where a case has changed on both sides. `file` is `cases`."),
    checks: z
      .array(z.strictObject({ name: nameSchema, function: fingerprint }))
      .max(100)
      .refine(
        (checks) => new Set(checks.map(({ name }) => name)).size === checks.length,
        "two checks have the same name",
      )
      .default([])
      .describe("Those that the client applies."),
    caseChecks: z
      .strictObject({
        judge: z.string().min(1).max(200).optional().describe("A model at the server's OPENAI_BASE_URL."),
      })
      .optional()
      .describe("With this, the server applies each case's own checks as its result arrives."),
    repeats: runSettingsSchema.shape.repeats,
    concurrency: runSettingsSchema.shape.concurrency,
    commit: z.string().max(100).nullish(),
  })
  .meta({ id: "RunStart" });
export type RunStart = z.infer<typeof runStartSchema>;

export const pendingCaseSchema = z
  .object({
    position: z.number().int().describe("Its place in the dataset, from 1."),
    case: caseSchema,
    variables: z.record(z.string(), z.unknown()).describe("The case as apps see it: one flat object."),
    repeats: z.array(z.number().int()).describe("Those that have no result yet."),
  })
  .meta({ id: "PendingCase" });
export type ClientCase = z.infer<typeof pendingCaseSchema>;

/** Any other would count as one thing in a result's status, and as another in a check's total or a baseline. */
const checkScoreSchema = scoreSchema
  .extend({ source: z.literal("check").default("check") })
  .refine(
    ({ passed, error = false }) => (passed === null) === error,
    'a score has "passed" as true or false, or else as null with "error": true. To skip a case, send no score',
  );

const newResultSchema = z.object({
  caseId: idSchema,
  position: z
    .number()
    .int()
    .min(1)
    .max(2 ** 31),
  repeat: z.number().int().min(0).default(0),
  output: z.unknown().optional(),
  error: z.string().nullish().describe("Why the app gave no answer."),
  steps: z.array(stepSchema).default([]),
  scores: z
    .array(checkScoreSchema)
    .refine(
      (scores) => new Set(scores.map(({ name }) => name)).size === scores.length,
      "two scores have the same name",
    )
    .default([]),
  latencyMs: z.number().min(0).nullish(),
});
export type ClientResult = z.infer<typeof newResultSchema>;

export const newResultsSchema = z
  .object({
    runner,
    results: z
      .array(newResultSchema)
      .max(LIMITS.pageSize)
      .describe("An empty list shows that the client is alive."),
  })
  .meta({ id: "NewResults" });

export const savedResultSchema = z
  .object({
    caseId: z.string(),
    repeat: z.number().int(),
    logId: z.string(),
    status: resultStatusSchema,
    reason: z.string().nullable(),
  })
  .meta({ id: "SavedResult" });
export type SavedResult = z.infer<typeof savedResultSchema>;

export const runEndSchema = z.object({
  runner,
  stopReason: z.string().min(1).max(2000).optional().describe("Without one, the run is finished."),
});

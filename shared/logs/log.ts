import { z } from "zod";
import { timestampSchema } from "../api.ts";
import { scoreSchema } from "../checks/score.ts";
import { standingSchema } from "../review/review.ts";
import { stepSchema, usageSchema } from "./step.ts";

export const logSchema = z
  .object({
    id: z.string(),
    createdAt: timestampSchema,
    runId: z.string().nullable().describe("Null for a log from production."),
    app: z.string().nullable(),
    version: z.number().int().nullable(),
    versionName: z.string().nullable().describe("The text that names the version, if it has one."),
    userId: z.string().nullable(),
    conversationId: z.string().nullable(),
    metadata: z.record(z.string(), z.unknown()),
    input: z
      .unknown()
      .describe("As it was before templating. For a conversation, all up to the last answer."),
    variables: z.record(z.string(), z.unknown()).describe("The case's other columns."),
    output: z.unknown(),
    error: z.string().nullable().describe("Why the app gave no answer."),
    steps: z.array(stepSchema),
    usage: usageSchema,
    cost: z.number().nullable(),
    latencyMs: z.number().nullable(),
    cached: z.boolean(),
    scores: z.array(scoreSchema).describe("From checks and the API, and then the reviews that stand."),
    review: standingSchema.nullable(),
  })
  .meta({ id: "Log" });
export type Log = z.infer<typeof logSchema>;

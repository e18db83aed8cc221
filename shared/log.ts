import { z } from "zod";
import { timestampSchema } from "./api.ts";
import { standingSchema } from "./review.ts";
import { scoreSchema } from "./score.ts";

export const usageSchema = z.object({
  inputTokens: z.number().int().min(0).nullable(),
  outputTokens: z.number().int().min(0).nullable(),
});
export type Usage = z.infer<typeof usageSchema>;

export const stepSchema = z
  .object({
    kind: z.enum(["model", "tool", "retrieval", "other"]),
    name: z.string(),
    input: z.unknown().optional().describe("The request, a tool's arguments, or a retrieval's query."),
    output: z.unknown().optional().describe("The reply, a tool's result, or the documents retrieved."),
    error: z.string().optional(),
    latencyMs: z.number().min(0).optional(),
    usage: usageSchema.optional(),
    cost: z.number().min(0).nullish().describe("US dollars. Null where the model's price is unknown."),
    cached: z.boolean().optional().describe("The reply came from the cache or a recording."),
  })
  .meta({ id: "Step" });
export type Step = z.infer<typeof stepSchema>;

export const logSchema = z
  .object({
    id: z.string(),
    createdAt: timestampSchema,
    runId: z.string().nullable().describe("Null for a log from production."),
    app: z.string().nullable(),
    version: z.number().int().nullable(),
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
    scores: z.array(scoreSchema).describe("From checks, and then the reviews that stand."),
    review: standingSchema.nullable(),
  })
  .meta({ id: "Log" });
export type Log = z.infer<typeof logSchema>;

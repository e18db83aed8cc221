import { z } from "zod";

export const usageSchema = z.object({
  inputTokens: z.number().int().min(0).nullable(),
  outputTokens: z.number().int().min(0).nullable(),
});
export type Usage = z.infer<typeof usageSchema>;

export const stepSchema = z
  .object({
    kind: z.enum(["model", "tool", "retrieval", "other"]),
    name: z.string(),
    id: z.string().optional().describe("What other steps of this log name as their `parentId`."),
    parentId: z.string().optional().describe("The step within which this one ran."),
    startedAt: z.iso.datetime({ offset: true }).optional(),
    input: z.unknown().optional().describe("The request, a tool's arguments, or a retrieval's query."),
    output: z.unknown().optional().describe("The reply, a tool's result, or the documents retrieved."),
    error: z.string().optional(),
    latencyMs: z.number().min(0).optional(),
    usage: usageSchema.optional(),
    cost: z.number().min(0).nullish().describe("US dollars. Null where the model's price is unknown."),
    turn: z.number().int().min(1).optional().describe("In a conversation, the turn that it belongs to."),
    cached: z.boolean().optional().describe("The reply came from the cache or a recording."),
    attributes: z
      .record(z.string(), z.unknown())
      .optional()
      .describe("What else is known of it, such as the attributes of a span."),
  })
  .meta({ id: "Step" });
export type Step = z.infer<typeof stepSchema>;

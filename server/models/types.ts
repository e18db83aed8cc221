import { z } from "zod";
import type { Step } from "../../shared/logs/step.ts";
import type { Message } from "../../shared/messages.ts";

export interface ChatRequest {
  model: string;
  messages: Message[];
  [setting: string]: unknown;
}

const tokens = z.number().int().min(0);

/** What is kept of a model's reply, in the cache and in recordings. */
const chatReplySchema = z.object({
  message: z.looseObject({ role: z.string(), content: z.unknown().optional() }),
  finishReason: z.string().nullable(),
  model: z.string().describe("The model that the server says answered."),
  usage: z
    .object({ inputTokens: tokens, outputTokens: tokens, cachedInputTokens: tokens.optional() })
    .nullable(),
  latencyMs: z.number(),
  dropped: z.array(z.string()).optional().describe("Fields of the request that the server would not take."),
});
export type ChatReply = z.infer<typeof chatReplySchema>;

export interface EmbeddingRequest {
  model: string;
  input: string[];
}

const embeddingReplySchema = chatReplySchema.pick({ model: true, usage: true, latencyMs: true }).extend({
  vectors: z
    .array(z.string())
    .describe("32-bit floats in base64, a quarter of the size of a list of numbers."),
});
export type EmbeddingReply = z.infer<typeof embeddingReplySchema>;

export const modelReplySchema = z.union([chatReplySchema, embeddingReplySchema]);
export type ModelReply = z.infer<typeof modelReplySchema>;

export interface ToolCall {
  name: string;
  /** Parsed, or the model's own text where that is not JSON. */
  arguments: unknown;
}

export interface ChatAnswer {
  /** The reply's words, without any reasoning. */
  text: string;
  toolCalls: ToolCall[];
  reply: ChatReply;
}

export interface ModelCall {
  /** Each repeat has its own cache entry and recording. */
  repeat: number;
  /** Takes the step that the call leaves in the log, also when it fails. */
  step: (step: Step) => void;
}

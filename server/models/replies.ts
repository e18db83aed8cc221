import { z } from "zod";
import { ReplyReader } from "../../shared/apps/replies.ts";
import { clip } from "../../shared/values.ts";
import { CallError } from "../base/calls.ts";
import { tryParseJson } from "../base/json.ts";
import type { ChatReply, EmbeddingReply, EmbeddingRequest } from "./types.ts";

const count = z.number().int().min(0);

// Servers differ in what they leave out, so only the message is required.
const completionSchema = z.object({
  model: z.string().catch(""),
  choices: z.array(
    z.object({ message: z.looseObject({}), finish_reason: z.string().nullable().catch(null) }),
  ),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).optional().catch(undefined),
    })
    .nullable()
    .catch(null),
});

/** Once a model has begun, its failure can come only in the body, under status 200. */
export function requireUnbroken({ reply: { error } }: ReplyReader): void {
  if (error) throw new CallError(`The server broke off its reply: ${clip(error, 500)}`, { transient: true });
}

export function chatReplyOf(text: string, model: string, latencyMs: number): ChatReply {
  let completion: z.infer<typeof completionSchema> | undefined;
  try {
    completion = completionSchema.parse(JSON.parse(text));
  } catch {
    // Reported below, with the reply itself, which says more than the parser could.
  }
  const choice = completion?.choices[0];
  if (!completion || !choice || choice.finish_reason === "error") {
    const reader = new ReplyReader("chat");
    reader.add(tryParseJson(text));
    requireUnbroken(reader);
    throw new CallError(`The server's reply is not a chat completion: ${clip(text, 300) || "(empty)"}`);
  }
  const { usage } = completion;
  return {
    message: { role: "assistant", ...choice.message },
    finishReason: choice.finish_reason,
    model: completion.model || model,
    usage: usage && {
      inputTokens: usage.prompt_tokens,
      outputTokens: usage.completion_tokens,
      cachedInputTokens: usage.prompt_tokens_details?.cached_tokens || undefined,
    },
    latencyMs,
  };
}

const embeddingsSchema = z.object({
  model: z.string().catch(""),
  data: z.array(z.object({ index: count.catch(0), embedding: z.array(z.coerce.number()) })),
  usage: z.object({ prompt_tokens: count }).nullable().catch(null),
});

export function embeddingReplyOf(text: string, request: EmbeddingRequest, latencyMs: number): EmbeddingReply {
  const { data: reply } = embeddingsSchema.safeParse(tryParseJson(text));
  const vectors = reply?.data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding) ?? [];
  const isWhole = vectors.every((vector) => vector.length === vectors[0]?.length && vector.some(Boolean));
  if (!reply || vectors.length !== request.input.length || !isWhole) {
    throw new CallError(
      `The server's reply is not an embedding of each text: ${clip(text, 300) || "(empty)"}`,
    );
  }
  return {
    vectors: vectors.map((vector) => Buffer.from(new Float32Array(vector).buffer).toString("base64")),
    model: reply.model || request.model,
    usage: reply.usage && { inputTokens: reply.usage.prompt_tokens, outputTokens: 0 },
    latencyMs,
  };
}

export function vectorsOf({ vectors }: EmbeddingReply): Float32Array[] {
  return vectors.map((vector) => new Float32Array(new Uint8Array(Buffer.from(vector, "base64")).buffer));
}

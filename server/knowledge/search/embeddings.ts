import { plural } from "../../../shared/format.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { CallError, type CallPolicy } from "../../base/calls.ts";
import { hashOf } from "../../base/identity.ts";
import { chunksOf } from "../../db/queries.ts";
import type { ModelClient } from "../../models/client.ts";
import type { Provider } from "../../models/providers.ts";
import type { ModelCall } from "../../models/types.ts";
import type { Passage } from "../passages.ts";
import type { KnowledgeStore } from "../store.ts";

export type SearchCall = CallPolicy & ModelCall & { models: ModelClient };

export interface Embedder {
  model: string;
  provider: Provider | undefined;
}

const TEXTS_AT_ONCE = 32;

export function keyOfEmbedder({ model, provider }: Embedder): string {
  return hashOf([provider?.baseUrl ?? null, model]);
}

export function requireSameModel(asked: Float32Array | undefined, known: Float32Array | undefined): void {
  if (!asked || !known || asked.length === known.length) return;
  throw new CallError(
    `The embedding model now gives ${asked.length} numbers, and gave ${known.length} for the documents. Give the new model a name of its own.`,
  );
}

function total(values: (number | null | undefined)[]): number | null {
  return values.reduce<number | null>(
    (sum, value) => (sum === null || value == null ? null : sum + value),
    0,
  );
}

/** The calls would put all the documents in one log, so it gets their sum. */
function summaryOf(steps: Step[], model: string, count: number): Step {
  return {
    kind: "model",
    name: model,
    input: `${plural(count, "passage")} of the knowledge, embedded once`,
    usage: { inputTokens: total(steps.map(({ usage }) => usage?.inputTokens)), outputTokens: 0 },
    cost: total(steps.map(({ cost }) => cost)),
    latencyMs: total(steps.map(({ latencyMs }) => latencyMs)) ?? undefined,
    cached: steps.every(({ cached }) => cached),
  };
}

/** A vector for each passage. Only those that the store lacks are asked for, and each batch is saved at once. */
export async function embedPassages(
  passages: Passage[],
  embedder: Embedder,
  store: KnowledgeStore,
  call: SearchCall,
): Promise<Float32Array[]> {
  const { model, provider } = embedder;
  const prefix = keyOfEmbedder(embedder);
  const vectors: Float32Array[] = [];
  const steps: Step[] = [];
  const quiet: SearchCall = { ...call, repeat: 0, step: (step) => void (step.error || steps.push(step)) };
  let count = 0;
  try {
    for (const batch of chunksOf(passages, TEXTS_AT_ONCE)) {
      const texts = batch.map(({ content }) => ({ content, key: hashOf([prefix, content]) }));
      const known = await store.vectors(texts.map(({ key }) => key));
      const missing = texts.filter(({ key }) => !known[key]);
      if (missing.length > 0) {
        const input = missing.map(({ content }) => content);
        const made = await call.models.embed(provider, { model, input }, quiet);
        const fresh = Object.fromEntries(
          made.map(({ buffer }, index) => [missing[index]?.key, Buffer.from(buffer).toString("base64")]),
        );
        await store.save({ vectors: fresh });
        Object.assign(known, fresh);
        count += missing.length;
      }
      for (const { key } of texts)
        vectors.push(new Float32Array(new Uint8Array(Buffer.from(known[key] ?? "", "base64")).buffer));
    }
    return vectors;
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    const remedy = /too (large|long)|context|tokens/i.test(error.message) ? ' Lower "chunk_size".' : "";
    throw new CallError(`The knowledge could not be embedded. ${error.message}${remedy}`);
  } finally {
    if (steps.length > 0) call.step(summaryOf(steps, model, count));
  }
}

import { z } from "zod";
import { clip } from "../../../shared/values.ts";
import { CallError, withRetries } from "../../base/calls.ts";
import { send } from "../../base/http-client.ts";
import { hashOf } from "../../base/identity.ts";
import { tryParseJson } from "../../base/json.ts";
import { SharedWork } from "../../base/shared-work.ts";
import { chunksOf } from "../../db/queries.ts";
import type { KnowledgeStore } from "../store.ts";
import type { Search, SearchSettings } from "./built-in.ts";
import { chunkDocuments } from "./chunks.ts";
import type { SearchCall } from "./embeddings.ts";

const AT_ONCE = 4;
const DEFAULT_THRESHOLD = 0.4;
/** The contract has no filter, so a restricted search asks for this many times more, and filters them here. */
const SPARE = 10;

const resultsSchema = z
  .array(z.object({ document_id: z.unknown().optional(), source: z.string().nullish(), content: z.string() }))
  .nullable();

const deliveries = new SharedWork<void>(32);

/** Redirects are not followed. */
function post(url: URL, body: object, call: SearchCall): Promise<string> {
  return withRetries(call, async (signal) => {
    const request = { method: "POST", headers: { "content-type": "application/json" }, signal };
    const { status, headers, text } = await send(url.href, { ...request, body: JSON.stringify(body) });
    if (status < 300) return text;
    const message = `${url.origin}${url.pathname} answered HTTP ${status}: ${clip(text.trim(), 300)}`;
    throw CallError.fromResponse(message, status, (name) => headers[name]);
  });
}

/** The user's own service indexes and ranks, by the AI Spec's contract. */
export function customSearch(
  { chunking, count, threshold = DEFAULT_THRESHOLD }: SearchSettings,
  urls: { index: URL; query: URL },
  store: KnowledgeStore,
): Search {
  return async (corpus, prompt, only, call) => {
    const id = hashOf([corpus.hash, chunking]);
    const key = hashOf([urls.index.href, id]);
    await deliveries.get(`${store.id} ${key}`, async () => {
      if (await store.isDelivered(key)) return;
      for (const batch of chunksOf(chunkDocuments(await corpus.load(), chunking), AT_ONCE)) {
        const bodies = batch.map(({ source, content }) => ({
          data_entity_id: id,
          document_id: hashOf(source),
          source,
          content,
        }));
        await Promise.all(bodies.map((body) => post(urls.index, body, call)));
      }
      await store.save({ deliveries: [key] });
    });

    const query = {
      prompt,
      data_entity_id: id,
      distance_threshold: threshold,
      distance_function: "cosine",
      max_results: only ? count * SPARE : count,
    };
    const text = await post(urls.query, query, call);
    const results = resultsSchema.safeParse(tryParseJson(text));
    if (!results.success)
      throw new CallError(
        `query_url must answer with a list of { source, content }, and gave: ${clip(text, 200)}`,
      );
    return (results.data ?? [])
      .map(({ document_id, source, content }) => ({
        source: source || String(document_id ?? "unnamed"),
        content,
      }))
      .filter(({ source }) => only?.has(source) ?? true)
      .slice(0, count);
  };
}

import type { KnowledgeDocument } from "../../../shared/apps/knowledge.ts";
import { hashOf } from "../../base/identity.ts";
import { SharedWork } from "../../base/shared-work.ts";
import type { Passage } from "../passages.ts";
import type { KnowledgeStore } from "../store.ts";
import { type Chunking, chunkDocuments } from "./chunks.ts";
import { cosine } from "./cosine.ts";
import {
  type Embedder,
  embedPassages,
  keyOfEmbedder,
  requireSameModel,
  type SearchCall,
} from "./embeddings.ts";
import { indexWords, type WordIndex } from "./word-index.ts";

/** All the documents of one entry. They are loaded only where no index of them is at hand. */
export interface Corpus {
  hash: string;
  load(): Promise<KnowledgeDocument[]>;
}

export interface SearchSettings {
  chunking: Chunking;
  count: number;
  /** The greatest cosine distance of a result. */
  threshold: number | undefined;
}

/** `only` holds the names of the documents that may be found. */
export type Search = (
  corpus: Corpus,
  query: string,
  only: Set<string> | undefined,
  call: SearchCall,
) => Promise<Passage[]>;

interface Index {
  passages: Passage[];
  words: WordIndex;
  vectors: SharedWork<Float32Array[]>;
}

const indexes = new SharedWork<Index>(32);

function indexOf(corpus: Corpus, chunking: Chunking): Promise<Index> {
  return indexes.get(hashOf([corpus.hash, chunking]), async () => {
    const passages = chunkDocuments(await corpus.load(), chunking);
    return { passages, words: await indexWords(passages), vectors: new SharedWork(2) };
  });
}

/** Half by words and half by meaning, each scaled so that its best candidate has 1 and its worst 0. */
function fused(words: Map<number, number>, meaning: Map<number, number>): Map<number, number> {
  const scaled = (values: number[]): number[] => {
    const low = values.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
    const high = values.reduce((a, b) => Math.max(a, b), low);
    return values.map((value) => (value - low) / (high - low) || 0);
  };
  const places = [...meaning.keys()];
  const byWords = scaled(places.map((place) => words.get(place) ?? 0));
  const byMeaning = scaled([...meaning.values()]);
  return new Map(places.map((place, index) => [place, (byWords[index] ?? 0) + (byMeaning[index] ?? 0)]));
}

export function builtInSearch(
  { chunking, count, threshold = Number.POSITIVE_INFINITY }: SearchSettings,
  embedder: Embedder | undefined,
  store: KnowledgeStore,
): Search {
  return async (corpus, query, only, call) => {
    const { passages, words, vectors } = await indexOf(corpus, chunking);
    const isAllowed = (place: number): boolean => only?.has(passages[place]?.source ?? "") ?? true;
    let scores = new Map([...words(query)].filter(([place]) => isAllowed(place)));
    if (embedder && query.trim()) {
      const key = `${store.id} ${keyOfEmbedder(embedder)}`;
      const known = await vectors.get(key, () => embedPassages(passages, embedder, store, call));
      // A model that takes a chunk takes this much.
      const input = [query.slice(0, chunking.size ?? undefined).toWellFormed()];
      const [asked] = await call.models.embed(embedder.provider, { model: embedder.model, input }, call);
      requireSameModel(asked, known[0]);
      const meaning = new Map<number, number>();
      for (const [place, vector] of known.entries()) {
        const similarity = asked && isAllowed(place) ? cosine(asked, vector) : undefined;
        if (similarity !== undefined && 1 - similarity <= threshold) meaning.set(place, similarity);
      }
      scores = fused(scores, meaning);
    } else if (only && scores.size === 0) {
      // "Summarise this" shares no word with the chosen document, and its opening is the best that there is.
      return passages.filter((_, place) => isAllowed(place)).slice(0, count);
    }
    const best = [...scores].sort(([a, first], [b, second]) => second - first || a - b).slice(0, count);
    return best.flatMap(([place]) => passages[place] ?? []);
  };
}

import { mapGivingWay } from "../../base/pace.ts";
import { stemsOf, type Word } from "./terms.ts";

/** The cosine of every pair of texts. */
export type Similarities = Float32Array[];

/** A weight for each term, scaled to length 1. */
export type TermVector = Map<string, number>;

/** A stop word still says a little: "not" and "why" tell a complaint from a question. */
const WEIGHTS = { word: 1, pair: 0.5, filler: 0.4 };
/** A term that no other text has links nothing, and in full would drown the terms that do. */
const LONE_TERM = 0.4;

function termsOf(words: Word[]): TermVector {
  const stems = stemsOf(words);
  return new Map([
    ...words.map(({ stem }) => [stem, WEIGHTS.filler] as const),
    ...stems.map((stem) => [stem, WEIGHTS.word] as const),
    ...stems.slice(1).map((stem, index) => [`${stems[index]} ${stem}`, WEIGHTS.pair] as const),
  ]);
}

/** Gives the function that makes a TF-IDF vector of any text, by how rare its terms are among `texts`. */
export async function termWeigher(texts: Word[][]): Promise<(words: Word[]) => TermVector> {
  const counts = new Map<string, number>();
  await mapGivingWay(texts, (words) => {
    for (const term of termsOf(words).keys()) counts.set(term, (counts.get(term) ?? 0) + 1);
  });
  return (words) => {
    const weighed = [...termsOf(words)].map(([term, weight]) => {
      const count = counts.get(term) ?? 0;
      const rarity = 1 + Math.log((texts.length || 1) / (count || 1));
      return [term, weight * rarity * (count === 1 ? LONE_TERM : 1)] as const;
    });
    const length = Math.hypot(...weighed.map(([, weight]) => weight));
    return new Map(weighed.map(([term, weight]) => [term, weight / length]));
  };
}

export async function wordSimilarities(texts: Word[][]): Promise<Similarities> {
  const vectors = await mapGivingWay(texts, await termWeigher(texts));
  const holders = new Map<string, { index: number; weight: number }[]>();
  await mapGivingWay(vectors, (vector, index) => {
    for (const [term, weight] of vector) {
      const known = holders.get(term) ?? [];
      known.push({ index, weight });
      holders.set(term, known);
    }
  });
  return mapGivingWay(vectors, (vector, text) => {
    const row = new Float32Array(texts.length);
    const stems = new Set(stemsOf(texts[text] ?? []));
    for (const stem of stems) for (const { index } of holders.get(stem) ?? []) row[index] = Number.EPSILON;
    // Stop words may strengthen a likeness, but make none by themselves.
    for (const [term, own] of vector)
      for (const { index, weight } of holders.get(term) ?? []) if (row[index]) row[index] += own * weight;
    row[text] = 1;
    return row;
  });
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** What all the texts share is taken out first, as it tells none of them apart. */
export async function embeddingSimilarities(embeddings: Float32Array[]): Promise<Similarities> {
  const units = await mapGivingWay(embeddings, unit);
  let sum = new Float32Array(units[0]?.length ?? 0);
  await mapGivingWay(units, (vector) => {
    sum = sum.map((value, index) => value + (vector[index] ?? 0));
  });
  // Short of the mean for a few texts, or two alike would come out as opposites.
  const shared = sum.map((value) => value / (units.length + 10));
  const vectors = await mapGivingWay(units, (vector) =>
    unit(vector.map((value, index) => value - (shared[index] ?? 0))),
  );
  const rows = vectors.map(() => new Float32Array(vectors.length));
  await mapGivingWay(vectors, (vector, a) => {
    for (let b = 0; b <= a; b++) {
      const cosine = dot(vector, vectors[b] as Float32Array);
      (rows[a] as Float32Array)[b] = cosine;
      (rows[b] as Float32Array)[a] = cosine;
    }
  });
  return rows;
}

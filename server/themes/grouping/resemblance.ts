import { mapGivingWay } from "../../base/pace.ts";
import { type TermVector, termWeigher } from "./similarity.ts";
import { type Word, wordsIn } from "./terms.ts";

/** However loose a theme is, a text must come this close. */
const LEAST_COSINE = 0.3;
/** However tight a theme is, as one of identical texts, this is close enough. */
const ENOUGH_COSINE = 0.7;

function dot(vector: TermVector, sum: TermVector): number {
  let product = 0;
  for (const [term, weight] of vector) product += weight * (sum.get(term) ?? 0);
  return product;
}

/**
 * For each text, the index of the theme that it resembles, or -1. That is the theme with the nearest centre, by
 * words, provided that the text is as near to it as half of the theme's own texts are.
 */
export async function resembledThemes(themes: string[][], texts: string[]): Promise<number[]> {
  const words: Word[][][] = [];
  for (const theme of themes) words.push(await mapGivingWay([...new Set(theme)], wordsIn));
  const weigh = await termWeigher(words.flat());
  const centres: { sum: TermVector; length: number; bar: number }[] = [];
  for (const theme of words) {
    const vectors = await mapGivingWay(theme, weigh);
    const sum: TermVector = new Map();
    await mapGivingWay(vectors, (vector) => {
      for (const [term, weight] of vector) sum.set(term, (sum.get(term) ?? 0) + weight);
    });
    const square = dot(sum, sum);
    // Each is measured against the centre of the others, as a text from outside would be.
    const cosines = vectors.map((vector) => {
      const pull = dot(vector, sum);
      const rest = square - 2 * pull + 1;
      return rest < 1e-3 ? 1 : (pull - 1) / Math.sqrt(rest);
    });
    const median = cosines.sort((a, b) => a - b)[Math.floor(cosines.length / 2)] ?? 1;
    centres.push({
      sum,
      length: Math.sqrt(square) || 1,
      bar: Math.min(ENOUGH_COSINE, Math.max(LEAST_COSINE, median)),
    });
  }
  return mapGivingWay(texts, (text) => {
    const vector = weigh(wordsIn(text));
    const cosines = centres.map(({ sum, length }) => dot(vector, sum) / length);
    const best = Math.max(...cosines);
    const nearest = cosines.indexOf(best);
    return best >= (centres[nearest]?.bar ?? 1) ? nearest : -1;
  });
}

import { textOf } from "../../../shared/values.ts";
import { compileTexts } from "../check-value.ts";
import { graded, type RuleMaker } from "../rule.ts";

const LONGEST_RUN = 4;
/** Stands for a precision of 0, which would hide every other in a geometric mean. */
const SMOOTHING = 1e-7;

function countRuns(words: string[], length: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let start = 0; start + length <= words.length; start++) {
    const run = words.slice(start, start + length).join(" ");
    counts.set(run, (counts.get(run) ?? 0) + 1);
  }
  return counts;
}

/** An answer of under four words is measured by the runs that it has. */
function bleuOf(answer: string[], references: string[][]): number {
  const longest = Math.min(LONGEST_RUN, answer.length);
  if (longest === 0) return 0;
  let logPrecision = 0;
  for (let length = 1; length <= longest; length++) {
    const allowed = references.map((words) => countRuns(words, length));
    let matched = 0;
    for (const [run, count] of countRuns(answer, length))
      matched += Math.min(count, Math.max(...allowed.map((counts) => counts.get(run) ?? 0)));
    logPrecision += Math.log(matched / (answer.length - length + 1) || SMOOTHING) / longest;
  }
  const gap = (length: number): number => Math.abs(length - answer.length);
  const [nearest = 0] = references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b);
  return Math.exp(logPrecision + Math.min(0, 1 - nearest / answer.length));
}

function rougeOf(answer: string[], references: string[][]): number {
  const f1s = references.map((words) => {
    const allowed = countRuns(words, 1);
    let shared = 0;
    for (const [word, count] of countRuns(answer, 1)) shared += Math.min(count, allowed.get(word) ?? 0);
    return (2 * shared) / (answer.length + words.length);
  });
  return Math.max(...f1s);
}

function overlap(
  name: string,
  word: RegExp,
  measure: (answer: string[], references: string[][]) => number,
  usualThreshold: number,
): RuleMaker<"bleu" | "rouge"> {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(word) ?? [];
  return (value, setup) => {
    const texts = compileTexts(value, setup.scope);
    return ({ output, variables }) => {
      const references = texts(variables).map(wordsOf);
      if (references.length === 0) return undefined;
      return graded(name, measure(wordsOf(textOf(output)), references), usualThreshold, setup);
    };
  };
}

export const bleu = overlap("BLEU", /\S+/g, bleuOf, 0.5);
/** A mark of punctuation is a word of its own, unless it stands inside one, as in 3.5 or well-known. */
export const rouge = overlap(
  "ROUGE-1",
  /[\p{L}\p{M}\p{N}]+(?:[-.'’][\p{L}\p{M}\p{N}]+)*|\S/gu,
  rougeOf,
  0.75,
);

import type { ComparisonWords } from "../../reports/summary.ts";
import { ink, oneLine } from "./terminal.ts";

export const VERDICT_INK = { better: ink.green, worse: ink.red, inconclusive: ink.yellow };

/** The verdict in one sentence, and then what qualifies it. */
export function comparisonLines({ title, verdict, figures, notes, warnings }: ComparisonWords): string[] {
  return [
    `${title}: ${ink.bold(VERDICT_INK[verdict](verdict))}, ${figures}`,
    ...notes.map((line) => `  ${ink.dim(line)}`),
    ...warnings.map((warning) => `  ${ink.yellow("!")} ${oneLine(warning, 400)}`),
  ];
}

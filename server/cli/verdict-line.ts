import type { Comparison } from "../../shared/analysis/comparison.ts";
import { comparisonFigures } from "../../shared/analysis/comparison-words.ts";
import { ink } from "./terminal.ts";

export const VERDICT_INK = { better: ink.green, worse: ink.red, inconclusive: ink.yellow };

export function verdictLine(title: string, comparison: Comparison): string {
  const { verdict } = comparison;
  return `${title}: ${ink.bold(VERDICT_INK[verdict](verdict))}, ${comparisonFigures(comparison)}`;
}

import type { CaseTally } from "./rate.ts";

export interface Reliability {
  k: number;
  /** pass^k: the chance that k tries at a case all pass. */
  all: number;
  /** pass@k: the chance that at least one of them does. */
  any: number;
}

/** The chance that k draws without replacement all come from `wanted` of `total`. */
function allDrawn(wanted: number, total: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, wanted - drawn) / (total - drawn);
  return chance;
}

/** pass^k and pass@k for each k up to `repeats` (Yao et al., arXiv 2406.12045), over the cases scored k times. */
export function reliabilityOf(tallies: CaseTally[], repeats: number): Reliability[] {
  return Array.from({ length: repeats }, (_, index) => index + 1).flatMap((k) => {
    const enough = tallies.filter(({ scored }) => scored >= k);
    const sum = (term: (tally: CaseTally) => number): number =>
      enough.reduce((total, tally) => total + tally.cases * term(tally), 0);
    const cases = sum(() => 1);
    if (cases === 0) return [];
    return {
      k,
      all: sum(({ passed, scored }) => allDrawn(passed, scored, k)) / cases,
      any: sum(({ passed, scored }) => 1 - allDrawn(scored - passed, scored, k)) / cases,
    };
  });
}

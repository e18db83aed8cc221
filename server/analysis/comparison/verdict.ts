import type { Comparison, Difference, Measure } from "../../../shared/comparison.ts";
import {
  casesNeeded,
  detectableDifference,
  holm,
  type PairedTest,
  pairedTest,
  SIGNIFICANCE,
} from "../../../shared/statistics/paired.ts";
import type { Outcome, Outcomes } from "./outcomes.ts";

export type Pair<Side = Outcome> = [base: Side, next: Side];

/** The cases that both runs hold. */
export function pairsOf<Side>(base: Map<string, Side>, next: Map<string, Side>): Pair<Side>[] {
  const pairs: Pair<Side>[] = [];
  for (const [id, outcome] of next) {
    const before = base.get(id);
    if (before) pairs.push([before, outcome]);
  }
  return pairs;
}

function meanOf({ passed, scored }: Outcome): number {
  return passed / scored;
}

interface Tested extends Pick<Difference, "compared" | "fixed" | "regressed" | "rates"> {
  isPassOrFail: boolean;
  result: PairedTest | null;
}

function testOf(pairs: Pair[]): Tested {
  const scored = pairs.filter((pair) => pair.every((side) => side.scored > 0));
  // Equal means of graded scores may differ in their last digits.
  const differences = scored
    .map(([base, next]) => meanOf(next) - meanOf(base))
    .map((value) => (Math.abs(value) < 1e-12 ? 0 : value));
  const isPassOrFail = scored.every((pair) =>
    pair.every((side) => side.scored === 1 && Number.isInteger(side.passed)),
  );
  const rate = (side: 0 | 1): number =>
    scored.reduce((sum, pair) => sum + meanOf(pair[side]), 0) / scored.length;
  return {
    compared: scored.length,
    fixed: differences.filter((value) => value > 0).length,
    regressed: differences.filter((value) => value < 0).length,
    rates: scored.length > 0 ? { base: rate(0), new: rate(1) } : null,
    isPassOrFail,
    result: pairedTest(differences, { isPassOrFail }),
  };
}

/** An app that times out on the hard cases has not improved. */
function withErrorsAsFailures([base, next]: Pair): Pair {
  return [base, { ...next, scored: next.scored + next.errors, errors: 0 }];
}

type Verdict = Difference & Pick<Comparison, "test" | "withheld" | "detectable" | "casesNeeded">;

/** A verdict on each set of pairs. Together they are as likely to hold a false one as a single one is. */
export function verdictsOn(sets: Pair[][]): Verdict[] {
  const adjust = (all: Tested[]): number[] => holm(all.map(({ result }) => result?.pValue ?? 1));
  const tests = sets.map(testOf);
  const strictTests = sets.map((pairs) => testOf(pairs.map(withErrorsAsFailures)));
  const [pValues, strictPValues] = [adjust(tests), adjust(strictTests)];

  return tests.map(({ result, isPassOrFail, ...counts }, index): Verdict => {
    const test = isPassOrFail ? "mcnemar" : "paired-t";
    const undecided = {
      ...counts,
      test,
      verdict: "inconclusive",
      withheld: false,
      detectable: null,
      casesNeeded: null,
    } as const;
    if (!result) return { ...undecided, difference: null, interval: null, pValue: null };

    const { difference, interval, spread } = result;
    const pValue = pValues[index] ?? 1;
    const holdsStrictly =
      (strictPValues[index] ?? 1) < SIGNIFICANCE && (strictTests[index]?.result?.difference ?? 0) > 0;
    if (pValue < SIGNIFICANCE && (difference < 0 || holdsStrictly)) {
      return { ...undecided, difference, interval, pValue, verdict: difference < 0 ? "worse" : "better" };
    }
    const withheld = pValue < SIGNIFICANCE;
    const needed = withheld ? null : casesNeeded(result);
    return {
      ...undecided,
      difference,
      interval: [Math.min(0, interval[0]), Math.max(0, interval[1])],
      pValue,
      withheld,
      detectable: detectableDifference(spread, counts.compared),
      casesNeeded: needed && Math.max(needed, counts.compared + 1),
    };
  });
}

/** Compares each pair of runs, case by case. */
export function compareOutcomes(runs: Pair<Outcomes>[], by: Measure): Comparison[] {
  const sets = runs.map(([base, next]) => pairsOf(base, next));
  return verdictsOn(sets).map((verdict, index) => {
    const pairs = sets[index] ?? [];
    const [base, next] = runs[index] ?? [];
    const inError = (side: 0 | 1): number => pairs.filter((pair) => pair[side].errors > 0).length;
    return {
      by,
      shared: pairs.length,
      added: (next?.size ?? 0) - pairs.length,
      removed: (base?.size ?? 0) - pairs.length,
      edited: pairs.filter(([before, after]) => before.hash !== after.hash).length,
      errors: { base: inError(0), new: inError(1) },
      ...verdict,
    };
  });
}

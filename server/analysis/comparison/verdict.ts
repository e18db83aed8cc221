import type { Comparison, Difference, Measure } from "../../../shared/analysis/comparison.ts";
import {
  casesNeeded,
  detectableDifference,
  holm,
  type PairedTest,
  pairedTest,
} from "../../../shared/statistics/paired.ts";
import { SIGNIFICANCE } from "../../../shared/statistics/rate.ts";
import { type Alike, countCases, type Matching } from "./matching.ts";
import type { Outcome } from "./outcomes.ts";

function meanOf({ passed, scored }: Outcome): number {
  return passed / scored;
}

interface Tested extends Pick<Difference, "compared" | "fixed" | "regressed" | "rates"> {
  isPassOrFail: boolean;
  result: PairedTest | null;
}

function testOf(groups: Alike[]): Tested {
  const scored = groups.filter(({ base, next }) => base.scored > 0 && next.scored > 0);
  const changes = scored.map(({ base, next, cases }) => {
    const value = meanOf(next) - meanOf(base);
    // Equal means of graded scores may differ in their last digits.
    return { value: Math.abs(value) < 1e-12 ? 0 : value, cases };
  });
  const isPassOrFail = scored.every(({ base, next }) =>
    [base, next].every((side) => side.scored === 1 && Number.isInteger(side.passed)),
  );
  const compared = countCases(scored);
  const rate = (side: "base" | "next"): number =>
    scored.reduce((sum, group) => sum + group.cases * meanOf(group[side]), 0) / compared;
  return {
    compared,
    fixed: countCases(changes.filter(({ value }) => value > 0)),
    regressed: countCases(changes.filter(({ value }) => value < 0)),
    rates: compared > 0 ? { base: rate("base"), new: rate("next") } : null,
    isPassOrFail,
    result: pairedTest(changes, { isPassOrFail }),
  };
}

/** An app that times out on the hard cases has not improved. */
function withErrorsAsFailures({ base, next, cases }: Alike): Alike {
  return { base, next: { ...next, scored: next.scored + next.errors, errors: 0 }, cases };
}

type Verdict = Difference & Pick<Comparison, "test" | "withheld" | "detectable" | "casesNeeded">;

/** A verdict on each set of cases. Together they are as likely to hold a false one as a single one is. */
export function verdictsOn(sets: Alike[][]): Verdict[] {
  const adjust = (all: Tested[]): number[] => holm(all.map(({ result }) => result?.pValue ?? 1));
  const tests = sets.map(testOf);
  const strictTests = sets.map((groups) => testOf(groups.map(withErrorsAsFailures)));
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
      detectable: detectableDifference(spread, counts.compared, isPassOrFail),
      casesNeeded: needed && Math.max(needed, counts.compared + 1),
    };
  });
}

/** Compares each pair of runs, case by case. */
export function compareMatchings(matchings: Matching[], by: Measure): Comparison[] {
  return verdictsOn(matchings.map(({ shared }) => shared)).map((verdict, index) => {
    const { shared, added, removed } = matchings[index] as Matching;
    const inError = (side: "base" | "next"): number =>
      countCases(shared.filter((group) => group[side].errors > 0));
    return {
      by,
      shared: countCases(shared),
      added,
      removed,
      edited: countCases(shared.filter(({ edited }) => edited)),
      errors: { base: inError("base"), new: inError("next") },
      ...verdict,
    };
  });
}

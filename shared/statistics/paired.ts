import binomialCdf from "@stdlib/stats-base-dists-binomial-cdf";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { type Interval, SIGNIFICANCE, Z } from "./rate.ts";

/** The z for 80% power, added to the one for 95% confidence: about 2.8. */
const POWER_Z = Z + 0.841621;

/** Six cases that all move one way are the fewest that the exact test can call significant. */
const FEWEST_FLIPS = 6;

/** By how much this many cases each changed, from −1 to 1. */
export interface Change {
  value: number;
  cases: number;
}

export interface PairedTest {
  /** The mean of the per-case differences. */
  difference: number;
  interval: Interval;
  pValue: number;
  /** The standard deviation of the per-case differences. */
  spread: number;
}

/** McNemar's exact test: could this split of the cases that changed be coin flips? */
export function mcNemar(regressed: number, fixed: number): number {
  if (regressed === fixed) return 1;
  return Math.min(1, 2 * binomialCdf(Math.min(regressed, fixed), regressed + fixed, 0.5));
}

/** Tango's score interval for (fixed − regressed) / cases (Statistics in Medicine 17, 1998). */
export function tangoInterval(regressed: number, fixed: number, cases: number): Interval {
  const isPlausible = (delta: number): boolean => {
    const linear = (2 * cases - fixed + regressed) * delta - fixed - regressed;
    const root = Math.sqrt(Math.max(0, linear ** 2 + 8 * cases * regressed * delta * (1 - delta)));
    const regressionRate = (root - linear) / (4 * cases);
    const variance = cases * (2 * regressionRate + delta * (1 - delta));
    return (fixed - regressed - cases * delta) ** 2 <= Z ** 2 * variance;
  };
  const edgeTowards = (limit: number): number => {
    let [inside, outside] = [(fixed - regressed) / cases, limit];
    for (let step = 0; step < 50; step++) {
      const middle = (inside + outside) / 2;
      if (isPlausible(middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  return [edgeTowards(-1), edgeTowards(1)];
}

/**
 * Tests per-case differences. Where each case was scored once as a pass or a fail, the test
 * is exact. Otherwise it is a paired t test. Null where there are no cases.
 */
export function pairedTest(
  changes: Change[],
  { isPassOrFail }: { isPassOrFail: boolean },
): PairedTest | null {
  const sumOf = (term: (value: number) => number): number =>
    changes.reduce((sum, change) => sum + change.cases * term(change.value), 0);
  const cases = sumOf(() => 1);
  if (cases === 0) return null;
  const difference = sumOf((value) => value) / cases;
  const squares = sumOf((value) => (value - difference) ** 2);
  const spread = squares < 1e-18 ? 0 : Math.sqrt(squares / (cases - 1));

  // With no spread, a t test would claim certainty from as little as one case, so the signs are counted.
  if (isPassOrFail || spread === 0) {
    const regressed = sumOf((value) => Number(value < 0));
    const fixed = sumOf((value) => Number(value > 0));
    const size = isPassOrFail ? 1 : Math.abs(difference) || 1;
    const [low, high] = tangoInterval(regressed, fixed, cases);
    return { difference, interval: [low * size, high * size], pValue: mcNemar(regressed, fixed), spread };
  }
  const error = spread / Math.sqrt(cases);
  const half = tQuantile(1 - SIGNIFICANCE / 2, cases - 1) * error;
  return {
    difference,
    interval: [Math.max(-1, difference - half), Math.min(1, difference + half)],
    pValue: 2 * tCdf(-Math.abs(difference) / error, cases - 1),
    spread,
  };
}

/** Holm's correction, which keeps the chance of any false verdict among several at that of one. */
export function holm(pValues: number[]): number[] {
  const adjusted = [...pValues];
  const ranked = [...pValues.entries()].sort(([, a], [, b]) => a - b);
  let floor = 0;
  for (const [rank, [index, pValue]] of ranked.entries()) {
    floor = Math.max(floor, Math.min(1, pValue * (pValues.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}

/**
 * The smallest true difference that this many cases would show four times in five, but never fewer flips than
 * the exact test needs. Null where none differed.
 */
export function detectableDifference(spread: number, cases: number, isPassOrFail: boolean): number | null {
  return spread === 0
    ? null
    : Math.min(1, Math.max((POWER_Z * spread) / Math.sqrt(cases), isPassOrFail ? FEWEST_FLIPS / cases : 0));
}

/** How many cases would show the observed difference four times in five, were it the true one. */
export function casesNeeded({
  difference,
  spread,
}: Pick<PairedTest, "difference" | "spread">): number | null {
  if (Math.abs(difference) < 1e-9) return null;
  const forFlips = spread === 0 ? FEWEST_FLIPS : FEWEST_FLIPS / Math.abs(difference);
  return Math.ceil(Math.max(((POWER_Z * spread) / difference) ** 2, forFlips) - 1e-9);
}

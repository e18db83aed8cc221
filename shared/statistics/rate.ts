export type Interval = [low: number, high: number];

/** Every interval in Thumbwheel is two-sided at 95%. */
export const Z = 1.959964;
export const SIGNIFICANCE = 0.05;

/** Wilson's interval, which keeps its coverage on small samples and near 0 or 1, where the normal one fails. */
export function wilsonInterval(rate: number, size: number): Interval {
  const shrink = 1 + Z ** 2 / size;
  const centre = (rate + Z ** 2 / (2 * size)) / shrink;
  const half = (Z * Math.sqrt((rate * (1 - rate)) / size + Z ** 2 / (4 * size ** 2))) / shrink;
  return [rate === 0 ? 0 : centre - half, rate === 1 ? 1 : centre + half];
}

/** So many `cases` each passed `passed` of their `scored` repeats. */
export interface CaseTally {
  cases: number;
  passed: number;
  scored: number;
}

export interface Rate {
  rate: number;
  interval: Interval;
}

/**
 * A rate over results, or null when none was scored. Repeats of a case are not independent, so the interval
 * is Wilson's at the effective size that the spread of per-case means implies (Miller, arXiv 2411.00640).
 */
export function rateOf(tallies: CaseTally[]): Rate | null {
  const scored = tallies.filter((tally) => tally.scored > 0);
  const sum = (term: (tally: CaseTally) => number): number =>
    scored.reduce((total, tally) => total + tally.cases * term(tally), 0);

  const cases = sum(() => 1);
  if (cases === 0) return null;
  const results = sum((tally) => tally.scored);
  const rate = sum((tally) => tally.passed) / results;
  const mean = sum((tally) => tally.passed / tally.scored) / cases;
  const squaredError = sum((tally) => (tally.passed / tally.scored - mean) ** 2) / (cases - 1) / cases;
  const effective = squaredError > 1e-18 ? (rate * (1 - rate)) / squaredError : cases;
  return { rate, interval: wilsonInterval(rate, Math.min(results, Math.max(cases, effective))) };
}

import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Interval } from "./rate.ts";

/** Student's interval for the mean of an amount that cannot be negative, from what a database can add up. */
export function meanInterval(count: number, mean: number, meanSquare: number): Interval | null {
  if (count < 2) return null;
  const variance = Math.max(0, meanSquare - mean ** 2) / (count - 1);
  const margin = tQuantile(0.975, count - 1) * Math.sqrt(variance);
  return [Math.max(0, mean - margin), mean + margin];
}

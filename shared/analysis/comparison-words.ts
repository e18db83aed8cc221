import { formatCount, plural } from "../format.ts";
import type { Comparison, Difference } from "./comparison.ts";

/** Whole points, but for a small difference, which must not read as none. */
function points(share: number): string {
  const value = Math.abs(share) * 100;
  const digits = value === 0 || value >= 0.95 ? value.toFixed(0) : value.toPrecision(1);
  return `${share < 0 ? "−" : ""}${digits}`;
}

/** `+13 points (4 to 22)`. */
export function formatDifference({
  difference,
  interval,
}: Pick<Difference, "difference" | "interval">): string {
  if (difference === null || interval === null) return "–";
  const size = points(difference);
  const unit = /^−?1$/.test(size) ? "point" : "points";
  return `${difference > 0 ? "+" : ""}${size} ${unit} (${points(interval[0])} to ${points(interval[1])})`;
}

/** What follows the verdict: `+13 points (4 to 22). 16 fixed, 3 regressed.` */
export function comparisonFigures(comparison: Comparison): string {
  const { by, shared, compared, fixed, regressed } = comparison;
  if (shared === 0) return "as they have no case in common.";
  if (compared === 0) return `as no case has been ${by === "checks" ? "scored" : "reviewed"} in both.`;
  const measure = by === "reviews" ? " by reviewers' verdicts" : "";
  return `${formatDifference(comparison)}${measure}. ${formatCount(fixed)} fixed, ${formatCount(regressed)} regressed.`;
}

/** `tutor v3 against v2`. Two runs of one version are told apart by their numbers. */
export function comparisonTitle(...[base, next]: [Side, Side]): string {
  const title = `${next.app} v${next.version}`;
  if (base.app !== next.app) return `${title} against ${base.app} v${base.version}`;
  if (base.version !== next.version) return `${title} against v${base.version}`;
  return `${title}, run ${next.number} against run ${base.number}`;
}

type Side = { app: string; version: number; number: number };

export function comparisonSentence(title: string, comparison: Comparison): string {
  return `${title}: ${comparison.verdict}, ${comparisonFigures(comparison)}`;
}

/** Why a comparison is inconclusive, where more cases are not the remedy. */
export function comparisonCaveat({
  by,
  shared,
  verdict,
  compared,
  withheld,
  errors,
}: Comparison): string | null {
  if (verdict !== "inconclusive" || compared === 0) return null;
  if (withheld) {
    return `It is better only while its errors, on ${plural(errors.new, "case")}, are left out. Fix those and run again.`;
  }
  // Unchanged answers keep their verdicts, so the cases that are left out tend to be the very ones that changed.
  if (by === "reviews" && compared < shared) {
    return `${plural(shared - compared, "case lacks", "cases lack")} a verdict in one run or both. Review those first, as any difference may lie there.`;
  }
  return null;
}

/** What would settle an inconclusive comparison. */
export function comparisonAdvice(comparison: Comparison): string | null {
  const { verdict, compared, detectable, casesNeeded } = comparison;
  const caveat = comparisonCaveat(comparison);
  if (caveat || verdict !== "inconclusive" || compared === 0) return caveat;
  const cases = plural(compared, "case");
  const reach =
    detectable === 1
      ? `With only ${cases}, no difference shows reliably.`
      : detectable !== null
        ? `${cases} can reliably show a difference of about ${points(detectable)} points.`
        : "";
  if (casesNeeded !== null)
    return `About ${plural(casesNeeded, "case")} would settle a difference of this size. ${reach}`.trim();
  return reach || `None of the ${cases} changed its result.`;
}

/** What was left out of the comparison, or differs between the runs' cases. */
export function comparisonScope({
  by,
  shared,
  compared,
  added,
  removed,
  edited,
  errors,
}: Comparison): string | null {
  const parts = [
    added > 0 && `${formatCount(added)} added`,
    removed > 0 && `${formatCount(removed)} removed`,
    edited > 0 && `${formatCount(edited)} edited`,
    errors.base > 0 && `${formatCount(errors.base)} in error before`,
    errors.new > 0 && `${formatCount(errors.new)} in error now`,
  ].filter(Boolean);
  if (parts.length === 0 && compared === shared) return null;
  const scope = `${formatCount(compared)} of ${plural(shared, "shared case")} ${by === "checks" ? "scored" : "reviewed"} in both`;
  return `${scope}${parts.length > 0 ? `; ${parts.join(", ")}` : ""}.`;
}

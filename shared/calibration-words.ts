import { FEWEST_REVIEWS, type Measurement } from "./calibration.ts";
import { formatCount, formatRate, plural } from "./format.ts";
import type { Agreement } from "./statistics/agreement.ts";

export type Grade = "good" | "fair" | "poor";

export function isMeasured({ tp, fn, fp, tn }: Agreement): boolean {
  return Math.min(tp + fn, fp + tn) >= FEWEST_REVIEWS;
}

/** By the weaker of TPR and TNR. Nothing where there are too few reviews to say. */
export function gradeOf(agreement: Agreement): Grade | undefined {
  if (!isMeasured(agreement)) return undefined;
  const weaker = Math.min(agreement.tpr ?? 0, agreement.tnr ?? 0);
  return weaker > 0.9 ? "good" : weaker < 0.8 ? "poor" : "fair";
}

/** For beside a rate: `measured: good`, or `not measured`. */
export function measuredLabel(measurement: Measurement): string {
  const grade = gradeOf(measurement);
  return grade ? `measured: ${grade}` : "not measured";
}

/** For a line of its own: `measured on 100 reviews: fair (TPR 92%, TNR 88%)`. */
export function measuredWords(measurement: Measurement): string {
  const { reviews, tp, fn, fp, tn, tpr, tnr } = measurement;
  const grade = gradeOf(measurement);
  if (grade)
    return `measured on ${plural(reviews, "review")}: ${grade} (TPR ${formatRate(tpr)}, TNR ${formatRate(tnr)})`;
  if (reviews === 0) return "not measured against reviewers";
  const sofar = `${formatCount(tp + fn)} approved and ${formatCount(fp + tn)} rejected`;
  return `not measured: ${sofar} so far, and it takes ${FEWEST_REVIEWS} of each`;
}

import { formatCount, formatInterval, formatRate, plural } from "../format.ts";
import type { Agreement } from "../statistics/agreement.ts";
import type { Calibration, Measurement } from "./calibration.ts";

/** Of each verdict. With fewer, the interval of even a faultless judge reaches below 72%. */
export const FEWEST_REVIEWS = 10;
export const ENOUGH_REVIEWS = 50;

export const OWN_JUDGES = "The judges in the cases' own checks are not measured against reviewers.";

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

function nounOf({ check }: Calibration): string {
  return check.isJudge ? "judge" : "check";
}

const AGREES: Record<Grade, string> = {
  good: "agrees well with reviewers",
  fair: "agrees fairly well with reviewers",
  poor: "agrees poorly with reviewers",
};

/** The conclusion, as a headline and the figures behind it. */
export function calibrationConclusion(calibration: Calibration): [headline: string, figures: string] {
  const { tp, fn, fp, tn, tpr, tnr, reviews, sample } = calibration;
  const subject = `This ${nounOf(calibration)}`;
  const grade = gradeOf(calibration);
  if (grade) {
    return [
      `${subject} ${AGREES[grade]}.`,
      `It passes ${formatRate(tpr)} of the answers that they approved, and fails ${formatRate(tnr)} of those that they rejected.`,
    ];
  }
  const counted = `${formatCount(tp + fn)} approved and ${formatCount(fp + tn)} rejected`;
  const held = reviews > 0 ? `there are ${counted}` : "there are none yet";
  return [
    `${subject} is not measured ${sample === "audit" ? "by an audit of" : "in"} this run.`,
    `That takes ${FEWEST_REVIEWS} reviewed answers of each verdict, and ${held}.`,
  ];
}

/** The corrected pass rate, or why there is none. */
export function correctedWords(calibration: Calibration): string {
  const { tp, fn, fp, tn, corrected, unreviewed } = calibration;
  const scored = unreviewed.passed + unreviewed.failed;
  const noun = nounOf(calibration);
  const errors = unreviewed.errors > 0 ? ` Another ${formatCount(unreviewed.errors)} ended in an error.` : "";
  if (scored === 0) return `No scored answer is unreviewed, so there is no rate to correct.${errors}`;
  const raw = `The ${noun} passes ${formatRate(unreviewed.passed / scored)} of ${plural(scored, "unreviewed answer")}.`;
  if (corrected) {
    const figure = `${formatRate(corrected.passRate)} (${formatInterval(corrected.interval)})`;
    return `${raw} Allowing for its mistakes, reviewers would approve ${figure}.${errors}`;
  }
  const cause =
    Math.min(tp + fn, fp + tn) === 0
      ? "until there are reviews of both verdicts"
      : "as it does no better than chance";
  return `${raw} That cannot be corrected ${cause}.${errors}`;
}

/** Nothing where the reviews are a random sample, or cover every answer. */
export function pickedWarning({ picked, reviews, unreviewed }: Calibration): string | undefined {
  if (picked === 0 || unreviewed.passed + unreviewed.failed === 0) return undefined;
  const which =
    picked === reviews
      ? "These reviews were"
      : `${formatCount(picked)} of these ${formatCount(reviews)} reviews ${picked === 1 ? "was" : "were"}`;
  return `${which} not drawn at random. Reviewing mostly failures or complaints skews every figure here.`;
}

export function leftOutWords(calibration: Calibration): string | undefined {
  const { examples, disputed, errors } = calibration.leftOut;
  const parts = [
    examples > 0 &&
      `${formatCount(examples)} that the judge has as ${examples === 1 ? "an example" : "examples"}`,
    disputed > 0 && `${formatCount(disputed)} on which reviewers disagree`,
    errors > 0 && `${formatCount(errors)} that the ${nounOf(calibration)} could not score`,
  ].filter(Boolean);
  return parts.length > 0 ? `Reviewed answers left out: ${parts.join(", ")}.` : undefined;
}

/** What follows the verdict on an edit: `9 fixed and 1 regressed, on 80 reviews that neither has seen.` */
export function changeFigures({ fixed, regressed, reviews }: NonNullable<Calibration["change"]>): string {
  return `${formatCount(fixed)} fixed and ${formatCount(regressed)} regressed, on ${plural(reviews, "review")} that neither version has seen.`;
}

export function formatKappa(kappa: number | null): string {
  return kappa === null ? "–" : kappa.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
}

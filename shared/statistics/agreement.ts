import { type Interval, wilsonInterval, Z } from "./rate.ts";

/** A check's verdicts against reviewers'. Positive means pass, so a false positive is a bad answer let through. */
export interface Confusion {
  tp: number;
  fn: number;
  fp: number;
  tn: number;
}

export interface Agreement extends Confusion {
  tpr: number | null;
  tprInterval: Interval | null;
  tnr: number | null;
  tnrInterval: Interval | null;
  kappa: number | null;
}

interface Verdicts {
  passed: boolean;
  approved: boolean;
}

export function cellOf({ passed, approved }: Verdicts): keyof Confusion {
  if (approved) return passed ? "tp" : "fn";
  return passed ? "fp" : "tn";
}

export function confusionOf(answers: Verdicts[]): Confusion {
  const confusion = { tp: 0, fn: 0, fp: 0, tn: 0 };
  for (const answer of answers) confusion[cellOf(answer)]++;
  return confusion;
}

/** Cohen's kappa. Null where chance alone would give full agreement, as when both sides pass everything. */
function kappaOf({ tp, fn, fp, tn }: Confusion): number | null {
  const roomToDisagree = (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn);
  return roomToDisagree === 0 ? null : (2 * (tp * tn - fn * fp)) / roomToDisagree;
}

export function agreementOf(confusion: Confusion): Agreement {
  const { tp, fn, fp, tn } = confusion;
  const tpr = tp + fn > 0 ? tp / (tp + fn) : null;
  const tnr = tn + fp > 0 ? tn / (tn + fp) : null;
  return {
    ...{ tp, fn, fp, tn, tpr, tnr },
    tprInterval: tpr === null ? null : wilsonInterval(tpr, tp + fn),
    tnrInterval: tnr === null ? null : wilsonInterval(tnr, tn + fp),
    kappa: kappaOf(confusion),
  };
}

export interface Corrected {
  passRate: number;
  interval: Interval;
}

function clipped(rate: number): number {
  return Math.min(1, Math.max(0, rate));
}

/**
 * The share of unreviewed answers that reviewers would approve, where the check passed `rate` of `size` of them
 * (Rogan and Gladen). Its interval allows for the error in all three rates (Lee et al., arXiv 2511.21140).
 * Null without reviews of both verdicts, and for a check that is no better than chance.
 */
export function correctedRate({ tp, fn, fp, tn }: Confusion, rate: number, size: number): Corrected | null {
  // The same as TPR + TNR ≤ 1, in whole numbers. It also holds where either verdict has no review.
  if (size === 0 || tp * tn <= fn * fp) return null;
  const [tpr, tnr] = [tp / (tp + fn), tn / (tn + fp)];
  const passRate = clipped((rate + tnr - 1) / (tnr + tpr - 1));

  const [n, m0, m1] = [size + Z ** 2, tn + fp + 2, tp + fn + 2];
  const [p, q0, q1] = [(size * rate + Z ** 2 / 2) / n, (tn + 1) / m0, (tp + 1) / m1];
  // With very few reviews of one verdict, the smoothed rates can fall to chance, which rules nothing out.
  if (q0 + q1 <= 1) return { passRate, interval: [0, 1] };
  const t = (p + q0 - 1) / (q0 + q1 - 1);
  const [v0, v1] = [(q0 * (1 - q0)) / m0, (q1 * (1 - q1)) / m1];
  const centre = t + 2 * Z ** 2 * (t * v1 - (1 - t) * v0);
  const half = (Z * Math.sqrt((p * (1 - p)) / n + (1 - t) ** 2 * v0 + t ** 2 * v1)) / (q0 + q1 - 1);
  return { passRate, interval: [clipped(centre - half), clipped(centre + half)] };
}

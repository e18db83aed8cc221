import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { TrendPoint } from "../../../shared/analysis/trend.ts";
import { formatCost, formatCount, formatDuration, formatRate } from "../../../shared/format.ts";
import type { CheckTotal } from "../../../shared/runs/run.ts";
import type { Interval } from "../../../shared/statistics/rate.ts";

export interface Reading {
  value: number;
  interval?: Interval | null;
  /** What it was measured on, such as `23 of 30`. */
  basis?: string;
}

/** One thing that can be read off every run, and so be charted. */
export interface Figure {
  title: string;
  /** Its axis runs from 0 to 100%. */
  isRate: boolean;
  /** What a point's comparison goes by. */
  by?: Measure;
  format: (value: number) => string;
  read: (point: TrendPoint) => Reading | null;
  /** What changed before this run, other than the app, that may move the figure. */
  changes: (point: TrendPoint) => string[];
}

type Counts = Pick<CheckTotal, "passed" | "failed" | "errors" | "passRate" | "interval">;

function rateReading({ passed, failed, errors, passRate, interval }: Counts): Reading | null {
  const basis = `${formatCount(passed)} of ${formatCount(passed + failed + errors)}`;
  return passRate === null ? null : { value: passRate, interval, basis };
}

function changesTo(isAbout: (check: string) => boolean): Figure["changes"] {
  return ({ datasetChange, checkChanges }) => [
    ...(datasetChange ? [datasetChange] : []),
    ...checkChanges
      .filter(({ name }) => isAbout(name))
      .map(({ name, change }) => `Check "${name}" ${change}`),
  ];
}

const RATE = { isRate: true, format: formatRate };
const datasetChanges = changesTo(() => false);

export const PASS_RATE: Figure = {
  ...RATE,
  title: "Pass rate",
  read: rateReading,
  changes: changesTo(() => true),
};

export const APPROVAL: Figure = {
  ...RATE,
  title: "Reviewers' approval",
  by: "reviews",
  read: ({ review, approvalRate: passRate, approvalInterval: interval }) =>
    rateReading({ passed: review.up, failed: review.down, errors: 0, passRate, interval }),
  changes: datasetChanges,
};

export const COST: Figure = {
  title: "Cost an answer",
  isRate: false,
  format: formatCost,
  read: ({ cost }) => cost && { value: cost.mean, interval: cost.interval },
  changes: datasetChanges,
};

export const LATENCY: Figure = {
  title: "Mean latency",
  isRate: false,
  format: formatDuration,
  read: ({ latencyMs }) => latencyMs && { value: latencyMs.mean, interval: latencyMs.interval },
  changes: datasetChanges,
};

export function checkFigure(name: string): Figure {
  return {
    ...RATE,
    title: name,
    read: ({ checks }) => {
      const total = checks.find((check) => check.name === name);
      return total ? rateReading(total) : null;
    },
    changes: changesTo((check) => check === name),
  };
}

export function leadFigure(by: Measure): Figure {
  return by === "checks" ? PASS_RATE : APPROVAL;
}

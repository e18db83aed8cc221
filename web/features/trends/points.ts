import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { RunReference, SeriesKey, TrendPoint } from "../../../shared/analysis/trend.ts";
import { formatInterval } from "../../../shared/format.ts";
import { gridPath } from "../../paths.ts";
import type { Figure, Reading } from "./figures.ts";

export function seriesTitle({ app, dataset, tags }: SeriesKey): string {
  return `${app} on ${dataset}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}`;
}

/** The run that stands for the app. An unfinished one has seen only the first cases. */
export function latestOf(points: TrendPoint[]): TrendPoint | undefined {
  return points.findLast(({ status }) => status === "finished") ?? points.at(-1);
}

export function comparisonPath(project: string, point: TrendPoint, by?: Measure): string {
  return `${gridPath(project, point.base ? [point.base, point] : [point])}${by === "reviews" ? "&by=reviews" : ""}`;
}

export function describeInterval({ isRate, format }: Figure, { interval }: Reading): string {
  if (!interval) return "";
  return ` (${isRate ? formatInterval(interval) : interval.map(format).join(" – ")})`;
}

/** Each run's version. Past `most` runs, it is null where it repeats the one before or would not fit. */
export function versionLabels(runs: RunReference[], most: number): (string | null)[] {
  if (runs.length <= most) return runs.map(({ version }) => `v${version}`);
  const gap = Math.ceil(runs.length / most);
  let next = Number.POSITIVE_INFINITY;
  const fromTheEnd = [...runs.entries()].reverse().map(([index, { version }]) => {
    if (runs[index - 1]?.version === version || next - index < gap) return null;
    next = index;
    return `v${version}`;
  });
  return fromTheEnd.reverse();
}

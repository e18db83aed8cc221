import { useSearchParams } from "react-router";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { CaseCourse, SeriesKey, TrendCases } from "../../../shared/analysis/trend.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { projectPath } from "../../paths.ts";

export const RECENT_RUNS = 30;

export const COURSE_LABELS: Record<CaseCourse, string> = {
  broken: "Broken",
  flaky: "Flaky",
  fixed: "Fixed",
  failing: "Never passed",
  passing: "Never failed",
  unscored: "Not scored",
};

/** All that the page's URL holds, beside the series. */
export interface TrendView {
  cases: TrendCases;
  last: number;
  by: Measure | undefined;
  course: CaseCourse | undefined;
}

export function searchOf({ dataset, app, tags }: SeriesKey): string {
  return new URLSearchParams({ dataset, app, ...(tags.length > 0 && { tags: tags.join() }) }).toString();
}

export function trendPath(project: string, series: SeriesKey): string {
  return `${projectPath(project)}/trends?${searchOf(series)}`;
}

export function useTrendView(): [TrendView, (change: Partial<TrendView>) => void] {
  const [params, setParams] = useSearchParams();
  const oneOf = <Value extends string>(name: string, values: Value[]): Value | undefined =>
    values.find((value) => value === params.get(name));
  const view: TrendView = {
    cases: oneOf("cases", ["common"]) ?? "all",
    last: params.get("last") === String(LIMITS.runsInTrend) ? LIMITS.runsInTrend : RECENT_RUNS,
    by: oneOf("by", ["checks", "reviews"]),
    course: oneOf("course", Object.keys(COURSE_LABELS) as CaseCourse[]),
  };
  function change(changed: Partial<TrendView>): void {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries(changed)) {
      if (value === undefined) next.delete(name);
      else next.set(name, String(value));
    }
    setParams(next, { replace: true });
  }
  return [view, change];
}

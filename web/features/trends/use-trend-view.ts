import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { CaseCourse, SeriesKey, TrendCases } from "../../../shared/analysis/trend.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { projectPath } from "../../paths.ts";
import { useAddress } from "../../ui/use-address.ts";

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
interface TrendView {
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
  const { oneOf, change } = useAddress();
  const view: TrendView = {
    cases: oneOf("cases", ["common"] as const) ?? "all",
    last: oneOf("last", [LIMITS.runsInTrend]) ?? RECENT_RUNS,
    by: oneOf("by", ["checks", "reviews"] as const),
    course: oneOf("course", Object.keys(COURSE_LABELS) as CaseCourse[]),
  };
  return [view, (changed) => change(changed, { replace: true })];
}

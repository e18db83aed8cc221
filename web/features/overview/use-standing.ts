import type { UseQueryResult } from "@tanstack/react-query";
import type { Series, Trend, TrendPoint } from "../../../shared/analysis/trend.ts";
import { useTrend } from "../../api/trends.ts";
import { useProject } from "../../paths.ts";
import { latestOf } from "../trends/points.ts";
import { RECENT_RUNS } from "../trends/use-trend-view.ts";

interface Standing extends Pick<UseQueryResult, "error" | "refetch"> {
  trend: Trend | undefined;
  latest: TrendPoint | undefined;
}

/** A series' recent rates. Every part of the overview asks this way, so that they share one request. */
export function useStanding(series: Series): Standing {
  const { data: trend, error, refetch } = useTrend(useProject(), series, "all", RECENT_RUNS, "rates");
  return { trend, latest: trend && latestOf(trend.points), error, refetch };
}

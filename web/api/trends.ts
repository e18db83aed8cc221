import {
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Measure } from "../../shared/analysis/comparison.ts";
import type { ProductionQuery, ProductionTrend } from "../../shared/analysis/production-trend.ts";
import type { CaseCourse, HeatMap, Series, Trend, TrendCases } from "../../shared/analysis/trend.ts";
import { allPages, bodyOf, encoded, projectApi } from "./client.ts";
import { PAGED } from "./pages.ts";
import { POLL_MS } from "./query-client.ts";

export function useSeries(project: string): UseQueryResult<Series[]> {
  return useQuery({
    queryKey: ["project", project, "runs", "series"],
    queryFn: () =>
      allPages((query) => bodyOf(projectApi.trends.$get({ param: encoded({ project }), query }))),
    refetchInterval: ({ state }) => state.data !== undefined && POLL_MS.idle,
  });
}

function queryOf({ dataset, app, tags }: Series, last: number) {
  return { dataset, app, tags: tags.join(), last };
}

/** The key holds the whole series, whose count of runs brings a fresh trend with every new run. */
export function useTrend(
  project: string,
  series: Series,
  cases: TrendCases,
  last: number,
  figures: "all" | "rates" = "all",
): UseQueryResult<Trend> {
  return useQuery({
    queryKey: ["project", project, "runs", "trend", series, cases, last, figures],
    queryFn: (): Promise<Trend> =>
      bodyOf(
        projectApi.trends.runs.$get({
          param: encoded({ project }),
          query: { ...queryOf(series, last), cases, figures },
        }),
      ),
    placeholderData: (shown) => shown,
    refetchInterval: ({ state }) =>
      state.data?.points.some(({ status }) => status === "running") && POLL_MS.idle,
  });
}

export interface HeatMapQuery {
  series: Series;
  last: number;
  by: Measure;
  course: CaseCourse | undefined;
  /** How many results the runs hold. More of them bring a fresh map. */
  results: number;
}

export function useHeatMap(
  project: string,
  query: HeatMapQuery,
): UseInfiniteQueryResult<HeatMap | undefined> {
  const { series, last, by, course } = query;
  return useInfiniteQuery({
    queryKey: ["project", project, "runs", "heat-map", query],
    queryFn: ({ pageParam: cursor }): Promise<HeatMap> =>
      bodyOf(
        projectApi.trends.cases.$get({
          param: encoded({ project }),
          query: { ...queryOf(series, last), by, course, cursor, limit: 50 },
        }),
      ),
    ...PAGED,
    placeholderData: (shown) => shown,
    select: ({ pages }) => pages[0] && { ...pages[0], items: pages.flatMap(({ items }) => items) },
  });
}

/** It counts every log of the period, so it is asked for less often than a list is. */
const PRODUCTION_POLL_MS = 30_000;

export function useProductionTrend(project: string, query: ProductionQuery): UseQueryResult<ProductionTrend> {
  return useQuery({
    queryKey: ["project", project, "production-trend", query],
    queryFn: (): Promise<ProductionTrend> =>
      bodyOf(projectApi.trends.production.$get({ param: encoded({ project }), query })),
    placeholderData: (shown) => shown,
    refetchInterval: PRODUCTION_POLL_MS,
  });
}

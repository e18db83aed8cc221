import { keepPreviousData, type UseQueryOptions, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Measure } from "../../shared/analysis/comparison.ts";
import type { GridCell, GridCounts, GridFilter, GridResult, GridRow } from "../../shared/analysis/grid.ts";
import type { Page } from "../../shared/api.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { POLL_MS, queryClient } from "./query-client.ts";
import type { Stamped } from "./reviews.ts";

const PAGE_ROWS = 100;

export interface GridQuery {
  project: string;
  runIds: string[];
  filter: GridFilter;
  q: string;
  /** The ids of the base and the new run, with a comma. */
  compare: string | undefined;
  by: Measure | undefined;
}

/** One of a cell's distinct answers, and how many repeats gave it. */
export type GroupedResult = GridResult & { times: number };
export type GroupedCell = Omit<GridCell, "results"> & { results: GroupedResult[] };
export type GroupedRow = Omit<GridRow, "cells"> & { cells: GroupedCell[] };
export type GridPage = Page<Stamped<GroupedRow>>;

/** Repeats that nothing on screen would tell apart are shown once, the most frequent first. */
function groupRepeats(cell: GridCell): GroupedCell {
  const groups = new Map<string, GroupedResult>();
  for (const result of cell.results) {
    const key = JSON.stringify([result.answerKey ?? result.reason, result.status, result.review?.verdict]);
    const group = groups.get(key) ?? { ...result, times: 0 };
    groups.set(key, { ...group, times: group.times + 1 });
  }
  return { ...cell, results: [...groups.values()].sort((a, b) => b.times - a.times) };
}

type PageOptions = UseQueryOptions<GridPage> & { queryKey: unknown[] };

/** Each page is a query of its own, so that only those on screen are polled and refreshed. */
export function gridPageOptions(query: GridQuery, cursor: string | undefined): PageOptions {
  const { project, runIds, filter, q, compare, by } = query;
  return {
    queryKey: ["project", project, "grid", "page", runIds, filter, q, compare, by, cursor],
    queryFn: async ({ signal }) => {
      const askedAt = performance.now();
      const search = {
        runs: runIds.join(","),
        filter,
        q: q || undefined,
        compare,
        by,
        cursor,
        limit: PAGE_ROWS,
      };
      const page = await bodyOf(
        projectApi.grid.$get({ param: encoded({ project }), query: search }, { init: { signal } }),
      );
      const items = page.items.map((row) => ({ ...row, cells: row.cells.map(groupRepeats), askedAt }));
      return { ...page, items };
    },
    staleTime: POLL_MS.live,
    // A filter that is opened again must not start from rows that have since left it.
    gcTime: 0,
  };
}

export function useGridCounts(query: Omit<GridQuery, "filter">, live: boolean): UseQueryResult<GridCounts> {
  const { project, runIds, q, compare, by } = query;
  return useQuery({
    queryKey: ["project", project, "grid", "counts", runIds, q, compare, by],
    queryFn: (): Promise<GridCounts> =>
      bodyOf(
        projectApi.grid.counts.$get({
          param: encoded({ project }),
          query: { runs: runIds.join(","), q: q || undefined, compare, by },
        }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: live && POLL_MS.live,
  });
}

export async function refreshGrid(project: string): Promise<void> {
  const queryKey = ["project", project, "grid"];
  // A first request that is still in flight would otherwise be taken as the fresh one.
  await queryClient.cancelQueries({ queryKey });
  await queryClient.invalidateQueries({ queryKey });
}

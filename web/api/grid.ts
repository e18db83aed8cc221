import { keepPreviousData, type UseQueryOptions, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Page } from "../../shared/api.ts";
import type { GridCounts, GridFilter, GridRow } from "../../shared/grid.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { POLL_MS, queryClient } from "./query-client.ts";
import type { Stamped } from "./reviews.ts";

const PAGE_ROWS = 100;

export interface GridQuery {
  project: string;
  runIds: string[];
  filter: GridFilter;
  q: string;
}

export type GridPage = Page<Stamped<GridRow>>;

type PageOptions = UseQueryOptions<GridPage> & { queryKey: unknown[] };

/** Each page is a query of its own, so that only those on screen are polled and refreshed. */
export function gridPageOptions(query: GridQuery, cursor: string | undefined): PageOptions {
  const { project, runIds, filter, q } = query;
  return {
    queryKey: ["project", project, "grid", "page", runIds, filter, q, cursor],
    queryFn: async ({ signal }) => {
      const askedAt = performance.now();
      const search = { runs: runIds.join(","), filter, q: q || undefined, cursor, limit: PAGE_ROWS };
      const page = await bodyOf(
        projectApi.grid.$get({ param: encoded({ project }), query: search }, { init: { signal } }),
      );
      return { ...page, items: page.items.map((row) => ({ ...row, askedAt })) };
    },
    staleTime: POLL_MS.live,
    // A filter that is opened again must not start from rows that have since left it.
    gcTime: 0,
  };
}

export function useGridCounts(query: Omit<GridQuery, "filter">, live: boolean): UseQueryResult<GridCounts> {
  const { project, runIds, q } = query;
  return useQuery({
    queryKey: ["project", project, "grid", "counts", runIds, q],
    queryFn: (): Promise<GridCounts> =>
      bodyOf(
        projectApi.grid.counts.$get({
          param: encoded({ project }),
          query: { runs: runIds.join(","), q: q || undefined },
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

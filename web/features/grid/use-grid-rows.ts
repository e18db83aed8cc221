import { type UseQueryResult, useQueries, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { type GridPage, type GridQuery, type GroupedRow, gridPageOptions } from "../../api/grid.ts";
import { POLL_MS } from "../../api/query-client.ts";
import type { Stamped } from "../../api/reviews.ts";
import { mergeRows } from "./merge-rows.ts";

export type Row = Stamped<GroupedRow>;

/** The next page is fetched when the screen is this many rows from the end of the last. */
const ROWS_AHEAD = 40;

interface Pages {
  pages: (GridPage | undefined)[];
  error: Error | null;
}

function combinePages(queries: UseQueryResult<GridPage>[]): Pages {
  return { pages: queries.map(({ data }) => data), error: queries.find(({ error }) => error)?.error ?? null };
}

interface GridRows {
  rows: Row[];
  /** The server has no rows after these. */
  complete: boolean;
  error: Error | null;
}

/**
 * The rows from the top to a little past `range`, the indexes on screen. Only pages that reach into it are asked
 * for again, so a live run costs the same however far down the reviewer is. Mount it afresh for each query.
 */
export function useGridRows(query: GridQuery, range: [first: number, last: number], live: boolean): GridRows {
  const queryClient = useQueryClient();
  const [shown, setShown] = useState({
    pages: [] as Pages["pages"],
    rows: [] as Row[],
    places: new Map<string, number>(),
  });

  // Each page names the next, so the chain is followed through the cache.
  const queries = [];
  let cursor: string | undefined;
  let start = 0;
  do {
    const options = gridPageOptions(query, cursor);
    const page = queryClient.getQueryData<GridPage>(options.queryKey);
    const lastRow = page?.nextCursor ? page.items.at(-1) : undefined;
    const end = (lastRow && shown.places.get(lastRow.caseId)) ?? Number.POSITIVE_INFINITY;
    const enabled = !page || (end >= range[0] && start <= range[1]);
    queries.push({ ...options, enabled, refetchInterval: live && POLL_MS.live });
    cursor = end <= range[1] + ROWS_AHEAD ? (page?.nextCursor ?? undefined) : undefined;
    start = end + 1;
  } while (cursor);

  const { pages, error } = useQueries({ queries, combine: combinePages });
  if (pages !== shown.pages) {
    const rows = mergeRows(
      shown.rows,
      pages.flatMap((page) => page?.items ?? []),
    );
    setShown({ pages, rows, places: new Map(rows.map(({ caseId }, index) => [caseId, index])) });
  }
  return { rows: shown.rows, complete: pages.at(-1)?.nextCursor === null, error };
}

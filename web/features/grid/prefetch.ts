import { gridPageOptions } from "../../api/grid.ts";
import { POLL_MS, queryClient } from "../../api/query-client.ts";
import { runDetailOptions } from "../../api/runs.ts";
import { pairAmong } from "../comparison/pair.ts";
import { readView } from "./use-grid-view.ts";

/** Asks for a grid's runs and first rows side by side, while its code is still on the way. */
export function prefetchGrid(project: string, search: string): void {
  const { runIds, filter, q, compare, by } = readView(search);
  for (const run of runIds) void queryClient.prefetchQuery(runDetailOptions(project, run));
  // The page is kept until the grid mounts, which is safe only where no row can leave it.
  if (runIds.length === 0 || filter !== "all" || q) return;
  const runs = runIds.map((id) => ({ id }));
  const pair = pairAmong(runs, compare)?.map(({ id }) => id);
  const page = gridPageOptions({ project, runIds, filter, q, compare: pair?.join(), by }, undefined);
  void queryClient.prefetchQuery({ ...page, gcTime: POLL_MS.live });
}

import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { QueueCounts } from "../../shared/queue.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { POLL_MS } from "./query-client.ts";

/** Without `runs`, it is about the latest runs of each suite. */
export interface QueueScope {
  /** Ids, with commas. */
  runs?: string;
  reviewer?: string;
}

export function useQueueCounts(
  project: string,
  { runs, reviewer }: QueueScope = {},
): UseQueryResult<QueueCounts> {
  return useQuery({
    queryKey: ["project", project, "queue", "counts", runs, reviewer],
    queryFn: (): Promise<QueueCounts> =>
      bodyOf(projectApi.queue.counts.$get({ param: encoded({ project }), query: { runs, reviewer } })),
    refetchInterval: ({ state }) => state.data !== undefined && POLL_MS.idle,
  });
}

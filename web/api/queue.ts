import {
  keepPreviousData,
  skipToken,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Log } from "../../shared/logs/log.ts";
import type {
  Audit,
  CountedPage,
  QueueCounts,
  QueueItem,
  QueueMode,
  ReviewedAnswer,
  TagCounts,
} from "../../shared/review/queue.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { POLL_MS, queryClient } from "./query-client.ts";
import type { Stamped } from "./reviews.ts";

/** Without `runs`, it is about the latest runs of each suite. */
interface QueueScope {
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
    placeholderData: (previous, query) => (query?.queryKey[1] === project ? previous : undefined),
    // Counting reads every answer, so a long queue is asked for less often.
    refetchInterval: ({ state: { data } }) =>
      data !== undefined && POLL_MS.idle * Math.max(1, (data.waiting + data.reviewed) / 10_000),
  });
}

export function fetchQueue(
  project: string,
  query: QueueScope & { mode: QueueMode; cursor: string | undefined },
): Promise<CountedPage<QueueItem>> {
  return bodyOf(projectApi.queue.$get({ param: encoded({ project }), query: { ...query, limit: 30 } }));
}

/** A log that is loaded ahead of its turn, and not again when that comes. Nothing is fetched without an id. */
export function useQueuedLog(project: string, log: string | undefined): UseQueryResult<Log> {
  return useQuery({
    queryKey: ["project", project, "queued log", log],
    queryFn:
      log === undefined
        ? skipToken
        : (): Promise<Log> => bodyOf(projectApi.logs[":log"].$get({ param: encoded({ project, log }) })),
    staleTime: Number.POSITIVE_INFINITY,
    // A sitting goes through hundreds, and one may be megabytes long.
    gcTime: 30_000,
  });
}

export function useAudit(project: string, runs: string | undefined): UseQueryResult<Audit> {
  return useQuery({
    queryKey: ["project", project, "queue", "audit", runs],
    queryFn: (): Promise<Audit> =>
      bodyOf(projectApi.queue.audit.$get({ param: encoded({ project }), query: { runs } })),
  });
}

export function useTagCounts(project: string, runs: string | undefined): UseQueryResult<TagCounts> {
  return useQuery({
    queryKey: ["project", project, "queue", "tags", runs],
    queryFn: (): Promise<TagCounts> =>
      bodyOf(projectApi.queue.tags.$get({ param: encoded({ project }), query: { runs } })),
  });
}

export interface ReviewedQuery {
  runs: string | undefined;
  filter: "rejected" | "untagged" | "disputed";
  tag?: string;
}

export function useReviewedAnswers(
  project: string,
  query: ReviewedQuery,
): UseInfiniteQueryResult<Stamped<ReviewedAnswer>[]> {
  return useInfiniteQuery({
    queryKey: ["project", project, "queue", "reviewed", query],
    queryFn: async ({ pageParam: cursor }) => {
      const askedAt = performance.now();
      const page = await bodyOf(
        projectApi.queue.reviewed.$get({
          param: encoded({ project }),
          query: { ...query, cursor, limit: 30 },
        }),
      );
      return { ...page, items: page.items.map((item) => ({ ...item, askedAt })) };
    },
    ...PAGED,
    select: itemsOf,
    placeholderData: keepPreviousData,
  });
}

/** Asks again for the figures that a verdict changes. */
export function refreshQueue(project: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["project", project, "queue"] });
}

/** A log holds its reviews, which show beside a later answer to its case and after a second opinion. */
export function refreshQueuedLog(project: string, log: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["project", project, "queued log", log] });
}

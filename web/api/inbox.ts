import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Page } from "../../shared/api.ts";
import type { CaseContent } from "../../shared/datasets/case.ts";
import type { StoryFilter, StoryPage } from "../../shared/feedback/case-story.ts";
import type { InboxCounts, InboxItem, InboxState } from "../../shared/feedback/inbox.ts";
import type { Promoted, PromotionPreview } from "../../shared/feedback/promotion.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { type DatasetKey, datasetApi } from "./datasets.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { POLL_MS, queryClient } from "./query-client.ts";

const inboxKey = (project: string, ...rest: unknown[]): unknown[] => ["project", project, "inbox", ...rest];

/** Gives what a write gave, once the inbox shows it. */
async function refreshed<Result>(project: string, write: Promise<Result>): Promise<Result> {
  const result = await write;
  void queryClient.invalidateQueries({ queryKey: ["project", project, "datasets"] });
  await queryClient.invalidateQueries({ queryKey: inboxKey(project) });
  return result;
}

export function useInboxCounts(project: string): UseQueryResult<InboxCounts> {
  return useQuery({
    queryKey: inboxKey(project, "counts"),
    queryFn: (): Promise<InboxCounts> =>
      bodyOf(projectApi.inbox.counts.$get({ param: encoded({ project }) })),
    refetchInterval: ({ state }) => !state.error && POLL_MS.idle,
  });
}

export function useInbox(
  project: string,
  state: InboxState,
  { enabled = true } = {},
): UseInfiniteQueryResult<InboxItem[]> {
  return useInfiniteQuery({
    ...PAGED,
    queryKey: inboxKey(project, "items", state),
    queryFn: ({ pageParam: cursor }): Promise<Page<InboxItem>> =>
      bodyOf(projectApi.inbox.$get({ param: encoded({ project }), query: { state, cursor } })),
    select: itemsOf,
    enabled,
    refetchInterval: POLL_MS.idle,
  });
}

export function useStories(
  project: string,
  filter: StoryFilter & { limit?: number },
): UseInfiniteQueryResult<Omit<StoryPage, "nextCursor">> {
  return useInfiniteQuery({
    ...PAGED,
    queryKey: inboxKey(project, "stories", filter),
    queryFn: ({ pageParam: cursor }): Promise<StoryPage> =>
      bodyOf(projectApi.stories.$get({ param: encoded({ project }), query: { ...filter, cursor } })),
    select: ({ pages }) => ({
      counts: (pages[0] as StoryPage).counts,
      items: itemsOf({ pages }),
    }),
    refetchInterval: ({ state }) => !state.error && POLL_MS.idle,
  });
}

export async function dismissLogs(project: string, logIds: string[]): Promise<void> {
  await refreshed(project, projectApi.inbox.dismiss.$post({ param: encoded({ project }), json: { logIds } }));
}

export async function reopenLogs(
  project: string,
  json: { logIds: string[]; dataset?: string; author?: string },
): Promise<void> {
  await refreshed(project, projectApi.inbox.reopen.$post({ param: encoded({ project }), json }));
}

export interface PromotionInput {
  logIds: string[];
  edits?: { logId: string; case: CaseContent }[];
}

export function promoteLogs(
  key: DatasetKey,
  json: PromotionInput & { caseId?: string; author: string },
): Promise<Promoted> {
  return refreshed(key.project, bodyOf(datasetApi.promotions.$post({ param: encoded(key), json })));
}

export function usePromotionPreview(
  key: DatasetKey,
  json: PromotionInput,
  { enabled = true } = {},
): UseQueryResult<PromotionPreview[]> {
  return useQuery({
    queryKey: ["project", key.project, "promotion preview", key.dataset, json],
    queryFn: async ({ signal }): Promise<PromotionPreview[]> => {
      const request = datasetApi.promotions.preview.$post(
        { param: encoded(key), json },
        { init: { signal } },
      );
      return (await bodyOf(request)).cases;
    },
    enabled,
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
}

import {
  hashKey,
  keepPreviousData,
  type QueryFilters,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useIsFetching,
  useQuery,
} from "@tanstack/react-query";
import type { Page } from "../../shared/api.ts";
import type {
  LogCount,
  LogFields,
  LogGroup,
  LogGrouping,
  LogPreview,
  LogQuery,
  LogSource,
  SavedView,
} from "../../shared/logs/log-list.ts";
import { allPages, bodyOf, encoded, projectApi } from "./client.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { POLL_MS, queryClient } from "./query-client.ts";

const LIST = {
  ...PAGED,
  placeholderData: keepPreviousData,
  // Rows must not move under a reader who has not asked for a followed list.
  refetchOnWindowFocus: false,
};

/** A followed list holds only its first page. An empty one waits for its first log, followed or not. */
export function useLogs(
  project: string,
  query: LogQuery & { sort?: string },
  follow = false,
  { enabled = true } = {},
): UseInfiniteQueryResult<LogPreview[]> {
  return useInfiniteQuery({
    ...LIST,
    queryKey: ["project", project, "logs", query, follow],
    queryFn: ({ pageParam: cursor, signal }): Promise<Page<LogPreview>> =>
      bodyOf(
        projectApi.logs.$get(
          { param: encoded({ project }), query: { ...query, cursor } },
          { init: { signal } },
        ),
      ),
    select: itemsOf,
    enabled,
    gcTime: 0,
    refetchInterval: ({ state }) => {
      if (follow) return POLL_MS.live;
      return state.data?.pages[0]?.items.length === 0 && !query.q && !query.filter && POLL_MS.idle;
    },
  });
}

export function useLogGroups(
  project: string,
  query: LogQuery & LogGrouping,
  follow: boolean,
): UseInfiniteQueryResult<LogGroup[]> {
  return useInfiniteQuery({
    ...LIST,
    queryKey: ["project", project, "log groups", query],
    queryFn: ({ pageParam: cursor, signal }): Promise<Page<LogGroup>> =>
      bodyOf(
        projectApi["log-groups"].$get(
          { param: encoded({ project }), query: { ...query, cursor } },
          { init: { signal } },
        ),
      ),
    select: itemsOf,
    refetchInterval: follow && POLL_MS.idle,
  });
}

function listsOf(project: string): QueryFilters {
  return {
    queryKey: ["project", project],
    predicate: ({ queryKey }) => queryKey[2] === "logs" || queryKey[2] === "log groups",
  };
}

export function useIsReadingLogs(project: string): boolean {
  return useIsFetching(listsOf(project)) > 0;
}

/** The server stops a query when its request is aborted. */
export function cancelReadingLogs(project: string): void {
  void queryClient.cancelQueries(listsOf(project));
}

/** Asked again whenever `newest`, the id at the top of the list, changes. */
export function useLogCount(
  project: string,
  query: LogQuery,
  newest: string | undefined,
  { enabled = true } = {},
): UseQueryResult<LogCount> {
  return useQuery({
    queryKey: ["project", project, "log count", query, newest],
    queryFn: ({ signal }) =>
      bodyOf(projectApi["log-count"].$get({ param: encoded({ project }), query }, { init: { signal } })),
    enabled,
    // The count of another search must not stand over this one's rows.
    placeholderData: (shown, before) =>
      hashKey([before?.queryKey[3]]) === hashKey([query]) ? shown : undefined,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

export function useLogFields(
  project: string,
  source: LogSource | undefined,
  newest: string | undefined,
): UseQueryResult<LogFields> {
  return useQuery({
    queryKey: ["project", project, "log fields", source, newest],
    queryFn: () => bodyOf(projectApi["log-fields"].$get({ param: encoded({ project }), query: { source } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useSavedViews(project: string): UseQueryResult<SavedView[]> {
  return useQuery({
    queryKey: ["project", project, "log views"],
    queryFn: () =>
      allPages((query) => bodyOf(projectApi["log-views"].$get({ param: encoded({ project }), query }))),
  });
}

export async function saveView(project: string, { name, view }: SavedView): Promise<void> {
  await projectApi["log-views"][":view"].$put({ param: encoded({ project, view: name }), json: view });
  await queryClient.invalidateQueries({ queryKey: ["project", project, "log views"] });
}

export async function deleteView(project: string, name: string): Promise<void> {
  await projectApi["log-views"][":view"].$delete({ param: encoded({ project, view: name }) });
  await queryClient.invalidateQueries({ queryKey: ["project", project, "log views"] });
}

import {
  skipToken,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useQueries,
  useQuery,
} from "@tanstack/react-query";
import type { Page } from "../../shared/api.ts";
import type { Case } from "../../shared/datasets/case.ts";
import type { Run, RunDetail } from "../../shared/runs/run.ts";
import type { ServerRunRequest } from "../../shared/runs/server-run.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { POLL_MS, queryClient } from "./query-client.ts";

const runApi = projectApi.runs[":run"];

export function isRunning(run: Run): boolean {
  return run.status === "running";
}

/** A project's runs, or one dataset's, newest first. */
export function useRuns(project: string, dataset?: string): UseInfiniteQueryResult<Run[]> {
  return useInfiniteQuery({
    queryKey: ["project", project, "runs", "list", dataset],
    queryFn: ({ pageParam: cursor }): Promise<Page<Run>> =>
      bodyOf(projectApi.runs.$get({ param: encoded({ project }), query: { dataset, cursor, limit: 50 } })),
    ...PAGED,
    select: itemsOf,
    refetchInterval: ({ state }) => {
      if (!state.data) return false;
      return state.data.pages.some((page) => page.items.some(isRunning)) ? POLL_MS.live : POLL_MS.idle;
    },
  });
}

interface RunDetails {
  /** Those that have loaded, in the order asked for. */
  runs: RunDetail[];
  /** Why each of the others has not. */
  failures: Error[];
}

function combineDetails(queries: UseQueryResult<RunDetail>[]): RunDetails {
  return {
    runs: queries.flatMap(({ data }) => data ?? []),
    failures: queries.flatMap(({ data, error }) => (!data && error ? error : [])),
  };
}

export function runDetailOptions(project: string, run: string): UseQueryOptions<RunDetail> {
  return {
    queryKey: ["project", project, "runs", "detail", run],
    queryFn: () => bodyOf(runApi.$get({ param: encoded({ project, run }) })),
    // Several parts of one screen read it, each as it mounts.
    staleTime: POLL_MS.live,
    // A stopped run may be resumed at any time.
    refetchInterval: ({ state: { data } }) =>
      data ? { running: POLL_MS.live, stopped: POLL_MS.idle, finished: false as const }[data.status] : false,
  };
}

export function useRunDetails(project: string, runIds: string[]): RunDetails {
  return useQueries({
    queries: runIds.map((run) => runDetailOptions(project, run)),
    combine: combineDetails,
  });
}

/** A case as that run saw it, which never changes. Nothing is fetched until there is a run. */
export function useCase(project: string, run: string | undefined, id: string): UseQueryResult<Case> {
  return useQuery({
    queryKey: ["project", project, "case", run, id],
    queryFn:
      run === undefined
        ? skipToken
        : (): Promise<Case> => bodyOf(runApi.case.$get({ param: encoded({ project, run }), query: { id } })),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function refreshRuns(project: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["project", project, "runs"] });
}

export async function startRun(project: string, json: ServerRunRequest): Promise<RunDetail> {
  const run = await bodyOf(projectApi.runs.$post({ param: encoded({ project }), json }));
  await refreshRuns(project);
  return run;
}

export async function renameRun(project: string, run: string, name: string | null): Promise<void> {
  await runApi.$patch({ param: encoded({ project, run }), json: { name } });
  await refreshRuns(project);
}

export async function cancelRun(project: string, run: string): Promise<void> {
  await runApi.cancel.$post({ param: encoded({ project, run }) });
  await refreshRuns(project);
}

export async function deleteRun(project: string, run: string): Promise<void> {
  await runApi.$delete({ param: encoded({ project, run }) });
  queryClient.removeQueries({ queryKey: ["project", project, "runs", "detail", run] });
  await refreshRuns(project);
}

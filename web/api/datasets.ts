import {
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Page } from "../../shared/api.ts";
import type { CaseChange, Dataset, DatasetDetail, DatasetVersion } from "../../shared/datasets/dataset.ts";
import { allPages, bodyOf, encoded, projectApi } from "./client.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { POLL_MS, queryClient } from "./query-client.ts";

export const datasetApi = projectApi.datasets[":dataset"];

/** Which dataset is meant. */
export type DatasetKey = { project: string; dataset: string };

/** Who makes a version, and why. */
export interface About {
  author: string;
  note?: string;
}

export function queryKeyOf({ project, dataset }: DatasetKey, ...rest: unknown[]): unknown[] {
  return ["project", project, "datasets", dataset, ...rest];
}

/** Gives what a write gave, once every view of the project's datasets shows it. */
export async function refreshed<Result>(project: string, write: Promise<Result>): Promise<Result> {
  const result = await write;
  await queryClient.invalidateQueries({ queryKey: ["project", project, "datasets"] });
  return result;
}

export function useDatasets(project: string): UseQueryResult<Dataset[]> {
  return useQuery({
    queryKey: ["project", project, "datasets"],
    queryFn: () =>
      allPages((query) => bodyOf(projectApi.datasets.$get({ param: encoded({ project }), query }))),
    refetchInterval: ({ state }) => state.data?.length === 0 && POLL_MS.idle,
  });
}

export function useDataset(key: DatasetKey): UseQueryResult<DatasetDetail> {
  return useQuery({
    queryKey: queryKeyOf(key),
    queryFn: (): Promise<DatasetDetail> => bodyOf(datasetApi.$get({ param: encoded(key) })),
  });
}

export function createDataset(project: string, name: string): Promise<DatasetDetail> {
  return refreshed(
    project,
    bodyOf(projectApi.datasets.$post({ param: encoded({ project }), json: { name } })),
  );
}

export function updateDataset(
  key: DatasetKey,
  json: { name?: string; archived?: boolean },
): Promise<DatasetDetail> {
  return refreshed(key.project, bodyOf(datasetApi.$patch({ param: encoded(key), json })));
}

export function useVersions(key: DatasetKey): UseInfiniteQueryResult<DatasetVersion[]> {
  return useInfiniteQuery({
    ...PAGED,
    queryKey: queryKeyOf(key, "versions"),
    queryFn: ({ pageParam: cursor }): Promise<Page<DatasetVersion>> =>
      bodyOf(datasetApi.versions.$get({ param: encoded(key), query: { cursor, limit: 30 } })),
    select: itemsOf,
  });
}

export type ChangeCounts = Pick<DatasetVersion, "added" | "changed" | "removed">;

export function useDiff(
  key: DatasetKey,
  versions: { from: number; to: number },
): UseInfiniteQueryResult<{ counts: ChangeCounts; changes: CaseChange[] }> {
  return useInfiniteQuery({
    ...PAGED,
    queryKey: queryKeyOf(key, "diff", versions),
    queryFn: ({ pageParam: cursor }): Promise<Page<CaseChange> & ChangeCounts> =>
      bodyOf(datasetApi.diff.$get({ param: encoded(key), query: { ...versions, cursor, limit: 50 } })),
    select: ({ pages }) => ({
      counts: pages[0] as ChangeCounts,
      changes: itemsOf({ pages }),
    }),
  });
}

export function restoreVersion(key: DatasetKey, restore: number, about: About): Promise<DatasetDetail> {
  const json = { restore, ...about };
  return refreshed(key.project, bodyOf(datasetApi.versions.$post({ param: encoded(key), json })));
}

export type ExportFormat = "jsonl" | "csv" | "xlsx";

export async function downloadDataset(key: DatasetKey, version: number, format: ExportFormat): Promise<void> {
  const request = { param: encoded(key), query: { format, version } };
  // A download cannot say why it was refused, so the start of the reply is looked at first.
  await (await datasetApi.export.$get(request)).body?.cancel();
  const [project, dataset] = [request.param.project, request.param.dataset];
  const href = `/api/projects/${project}/datasets/${dataset}/export?format=${format}&version=${version}`;
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}

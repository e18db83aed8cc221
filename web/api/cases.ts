import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Page } from "../../shared/api.ts";
import type { CaseContent } from "../../shared/datasets/case.ts";
import type { BulkAction, CaseDetail, CaseFilter, CasePreview } from "../../shared/datasets/dataset.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { type About, type DatasetKey, datasetApi, queryKeyOf, refreshed } from "./datasets.ts";
import { itemsOf, PAGED } from "./pages.ts";

export interface CaseList {
  cases: CasePreview[];
  /** How many match, on all pages. */
  total: number;
}

type CasePage = Page<CasePreview> & { total: number | null };

function listOf({ pages }: { pages: CasePage[] }): CaseList {
  return { cases: itemsOf({ pages }), total: pages[0]?.total ?? 0 };
}

export function useCases(key: DatasetKey, filter: CaseFilter): UseInfiniteQueryResult<CaseList> {
  return useInfiniteQuery({
    ...PAGED,
    queryKey: queryKeyOf(key, "cases", filter),
    queryFn: ({ pageParam: cursor, signal }): Promise<CasePage> =>
      bodyOf(
        datasetApi.cases.$get({ param: encoded(key), query: { ...filter, cursor } }, { init: { signal } }),
      ),
    select: listOf,
    placeholderData: keepPreviousData,
  });
}

/** The previews of the inputs that a search finds, in the dataset or else in one run of it. */
export function useInputsLike(key: DatasetKey, q: string, run?: string): UseQueryResult<string[]> {
  return useQuery({
    queryKey: queryKeyOf(key, "inputs", q, run),
    queryFn: async () => {
      const param = encoded(key);
      const { items } = await (run
        ? bodyOf(projectApi.grid.$get({ param, query: { runs: run, q } }))
        : bodyOf(datasetApi.cases.$get({ param, query: { q } })));
      return items.map(({ input }) => input);
    },
    enabled: q !== "",
  });
}

export function fetchCase(key: DatasetKey, id: string): Promise<CaseDetail> {
  return bodyOf(datasetApi.case.$get({ param: encoded(key), query: { id } }));
}

/** Fetched anew for each opening, as an edit must start from the newest revision. */
export function useCaseDetail(key: DatasetKey, id: string): UseQueryResult<CaseDetail> {
  return useQuery({ queryKey: queryKeyOf(key, "case", id), queryFn: () => fetchCase(key, id), gcTime: 0 });
}

/** Gives false where the dataset holds the very same case already. */
export async function addCase(key: DatasetKey, content: CaseContent, about: About): Promise<boolean> {
  const json = { cases: [content], ...about };
  const { cases } = await refreshed(
    key.project,
    bodyOf(datasetApi.cases.$post({ param: encoded(key), json })),
  );
  return cases.some(({ added }) => added);
}

export function saveCase(
  key: DatasetKey,
  opened: CaseDetail,
  content: CaseContent,
  about: About,
): Promise<CaseDetail> {
  const json = { case: content, revision: opened.revision, ...about };
  const query = { id: opened.case.id };
  return refreshed(key.project, bodyOf(datasetApi.case.$put({ param: encoded(key), query, json })));
}

export type CaseChoice = { ids: string[] } | { filter: CaseFilter };

/** Gives how many cases it changed. */
export async function changeCases(key: DatasetKey, json: BulkAction & CaseChoice & About): Promise<number> {
  return (await refreshed(key.project, bodyOf(datasetApi.cases.$patch({ param: encoded(key), json })))).cases;
}

import {
  skipToken,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { createParser } from "eventsource-parser";
import type { Page } from "../../shared/api.ts";
import type { ApiDescription } from "../../shared/apps/api-tools.ts";
import type {
  AppDetail,
  AppImport,
  AppSummary,
  AppVersionSummary,
  Offer,
  PlaygroundChat,
  PlaygroundEvent,
} from "../../shared/apps/app-editor.ts";
import type { KnowledgeDocument, KnowledgeStatus } from "../../shared/apps/knowledge.ts";
import type { LabelHistory } from "../../shared/apps/label.ts";
import { allPages, bodyOf, encoded, projectApi } from "./client.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { POLL_MS, queryClient } from "./query-client.ts";
import { isRunning } from "./runs.ts";
import { sendingFile } from "./send-file.ts";

const appApi = projectApi.apps[":app"];
const labelApi = appApi.labels[":label"];

/** Which app is meant. */
export type AppKey = { project: string; app: string };
export type Definition = Record<string, unknown>;

function keyOf({ project, app }: AppKey, ...rest: unknown[]): unknown[] {
  return ["project", project, "apps", app, ...rest];
}

/** Gives what a write gave, once every view of the project's apps shows it. */
async function refreshed<Result>(project: string, write: Promise<Result>): Promise<Result> {
  const result = await write;
  const keys = [["projects"], ["project", project, "apps"], ["project", project, "datasets"]];
  await Promise.all(keys.map((queryKey) => queryClient.invalidateQueries({ queryKey })));
  return result;
}

export function useApps(project: string): UseQueryResult<AppSummary[]> {
  return useQuery({
    queryKey: ["project", project, "apps"],
    queryFn: () => allPages((query) => bodyOf(projectApi.apps.$get({ param: encoded({ project }), query }))),
  });
}

export function useApp(key: AppKey): UseQueryResult<AppDetail> {
  return useQuery({
    queryKey: keyOf(key),
    queryFn: (): Promise<AppDetail> => bodyOf(appApi.$get({ param: encoded(key) })),
  });
}

export function createApp(project: string, name: string): Promise<AppDetail> {
  return refreshed(project, bodyOf(projectApi.apps.$post({ param: encoded({ project }), json: { name } })));
}

export function importSuite(
  project: string,
  json: { name: string; text: string; author: string },
): Promise<AppImport> {
  return refreshed(project, bodyOf(projectApi.suites.import.$post({ param: encoded({ project }), json })));
}

export function saveApp(key: AppKey, definition: Definition): Promise<AppDetail> {
  return refreshed(key.project, bodyOf(appApi.versions.$post({ param: encoded(key), json: { definition } })));
}

/** Gives the file's name. */
export async function downloadApp(key: AppKey, version?: number): Promise<string> {
  const file = await (await appApi.export.$get({ param: encoded(key), query: { version } })).blob();
  const link = { href: URL.createObjectURL(file), download: `${key.app}.eval.yaml` };
  Object.assign(document.createElement("a"), link).click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

export function useAppVersions(key: AppKey): UseInfiniteQueryResult<AppVersionSummary[]> {
  return useInfiniteQuery({
    ...PAGED,
    queryKey: keyOf(key, "versions"),
    queryFn: ({ pageParam: cursor }): Promise<Page<AppVersionSummary>> =>
      bodyOf(appApi.versions.$get({ param: encoded(key), query: { cursor, limit: 30 } })),
    select: itemsOf,
    refetchInterval: ({ state }) =>
      state.data?.pages[0]?.items.some(({ lastRun }) => lastRun && isRunning(lastRun)) ? POLL_MS.idle : false,
  });
}

export function useDefinition(key: AppKey, version: number | undefined): UseQueryResult<Definition> {
  return useQuery({
    queryKey: keyOf(key, "definition", version),
    queryFn:
      version === undefined
        ? skipToken
        : async () => {
            const param = encoded({ ...key, version: String(version) });
            return (await bodyOf(appApi.versions[":version"].$get({ param }))).definition;
          },
  });
}

export function useLabelHistory(key: AppKey, label: string): UseInfiniteQueryResult<LabelHistory> {
  return useInfiniteQuery({
    ...PAGED,
    queryKey: keyOf(key, "labels", label),
    queryFn: ({ pageParam: cursor }): Promise<LabelHistory> =>
      bodyOf(labelApi.history.$get({ param: encoded({ ...key, label }), query: { cursor, limit: 5 } })),
    select: ({ pages }) => ({ ...(pages[0] as LabelHistory), items: itemsOf({ pages }) }),
  });
}

export async function setLabel(key: AppKey, label: string, version: number): Promise<void> {
  await refreshed(key.project, labelApi.$put({ param: encoded({ ...key, label }), json: { version } }));
}

export async function rollBack(key: AppKey, label: string, from: number): Promise<number> {
  const reply = labelApi.rollback.$post({ param: encoded({ ...key, label }), json: { from } });
  // A refusal is likely to mean that someone else has moved the label.
  reply.catch(() => queryClient.invalidateQueries({ queryKey: keyOf(key) }));
  return (await refreshed(key.project, bodyOf(reply))).version;
}

export async function removeLabel(key: AppKey, label: string): Promise<void> {
  await refreshed(key.project, labelApi.$delete({ param: encoded({ ...key, label }) }));
}

export function useOffer(project: string): UseQueryResult<Offer> {
  return useQuery({
    queryKey: ["project", project, "offer"],
    queryFn: (): Promise<Offer> => bodyOf(projectApi.playground.offer.$get({ param: encoded({ project }) })),
  });
}

export function useModels(project: string, provider: string | undefined, enabled: boolean): string[] {
  const { data } = useQuery({
    queryKey: ["project", project, "offer", "models", provider],
    queryFn: () =>
      allPages((page) =>
        bodyOf(
          projectApi.playground.models.$get({ param: encoded({ project }), query: { provider, ...page } }),
        ),
      ),
    staleTime: 60_000,
    enabled,
  });
  return data ?? [];
}

/** A key is serialised at each render, and a document can be megabytes long, so a number stands for it. */
const documents = new Map<string | Definition, number>();

export function operationsQuery(project: string, schema: string | Definition) {
  if (!documents.has(schema)) documents.set(schema, documents.size);
  return {
    queryKey: ["project", project, "operations", documents.get(schema)],
    queryFn: (): Promise<ApiDescription> =>
      bodyOf(projectApi["api-operations"].$post({ param: encoded({ project }), json: { schema } })),
    staleTime: Number.POSITIVE_INFINITY,
  };
}

export function readDocument(project: string, file: File): Promise<KnowledgeDocument> {
  const request = { param: encoded({ project }), query: { name: file.name } };
  return bodyOf(projectApi.knowledge.documents.$post(request, { fetch: sendingFile(file, () => {}) }));
}

const knowledgeApi = appApi.versions[":version"].knowledge;

export function useKnowledgeStatus(key: AppKey, version: number): UseQueryResult<KnowledgeStatus[]> {
  return useQuery({
    queryKey: keyOf(key, "knowledge", version),
    queryFn: () =>
      allPages((query) =>
        bodyOf(knowledgeApi.$get({ param: encoded({ ...key, version: String(version) }), query })),
      ),
    refetchInterval: ({ state }) =>
      state.data?.some(({ crawl }) => crawl?.refreshing) ? POLL_MS.live : false,
  });
}

export async function refreshKnowledge(key: AppKey, version: number): Promise<void> {
  await refreshed(
    key.project,
    knowledgeApi.refresh.$post({ param: encoded({ ...key, version: String(version) }) }),
  );
}

export async function streamChat(
  project: string,
  json: PlaygroundChat,
  signal: AbortSignal,
  onEvent: (event: PlaygroundEvent) => void,
): Promise<void> {
  const reply = await projectApi.playground.chat.$post(
    { param: encoded({ project }), json },
    { init: { signal } },
  );
  const parser = createParser({ onEvent: ({ data }) => onEvent(JSON.parse(data)) });
  await (reply as Response).body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }));
}

import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ProductionQuery } from "../../shared/analysis/production-trend.ts";
import type {
  LiveCheckChange,
  LiveOffer,
  LiveSettings,
  LiveStatus,
  LiveTrend,
  NewLiveCheckRequest,
  NewSchedule,
} from "../../shared/live/live.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { POLL_MS, queryClient } from "./query-client.ts";

const TREND_POLL_MS = 30_000;

const keyOf = (project: string, ...rest: unknown[]): unknown[] => ["project", project, "live", ...rest];
const checkApi = projectApi.live.checks[":check"];
const scheduleApi = projectApi.schedules[":schedule"];

async function refreshed(project: string, write: Promise<unknown>): Promise<void> {
  await write;
  await queryClient.invalidateQueries({ queryKey: keyOf(project) });
}

export function useLiveStatus(project: string): UseQueryResult<LiveStatus> {
  return useQuery({
    queryKey: keyOf(project, "status"),
    queryFn: (): Promise<LiveStatus> => bodyOf(projectApi.live.$get({ param: encoded({ project }) })),
    refetchInterval: POLL_MS.idle,
  });
}

export function useLiveOffer(project: string): UseQueryResult<LiveOffer> {
  return useQuery({
    queryKey: keyOf(project, "offer"),
    queryFn: (): Promise<LiveOffer> => bodyOf(projectApi.live.offer.$get({ param: encoded({ project }) })),
  });
}

export function useLiveTrend(project: string, query: ProductionQuery): UseQueryResult<LiveTrend> {
  return useQuery({
    queryKey: keyOf(project, "trend", query),
    queryFn: (): Promise<LiveTrend> =>
      bodyOf(projectApi.trends.live.$get({ param: encoded({ project }), query })),
    placeholderData: keepPreviousData,
    refetchInterval: TREND_POLL_MS,
  });
}

export function addLiveCheck(project: string, json: NewLiveCheckRequest): Promise<void> {
  return refreshed(project, projectApi.live.checks.$post({ param: encoded({ project }), json }));
}

export function changeLiveCheck(project: string, check: string, json: LiveCheckChange): Promise<void> {
  return refreshed(project, checkApi.$patch({ param: encoded({ project, check }), json }));
}

export function removeLiveCheck(project: string, check: string): Promise<void> {
  return refreshed(project, checkApi.$delete({ param: encoded({ project, check }) }));
}

export function saveLiveSettings(project: string, json: Partial<LiveSettings>): Promise<void> {
  return refreshed(project, projectApi.settings.live.$patch({ param: encoded({ project }), json }));
}

/** Gives the error, if the message was not taken. */
export async function testWebhook(project: string): Promise<string | null> {
  return (await bodyOf(projectApi.live["test-webhook"].$post({ param: encoded({ project }) }))).error;
}

export function addSchedule(project: string, json: NewSchedule): Promise<void> {
  return refreshed(project, projectApi.schedules.$post({ param: encoded({ project }), json }));
}

export function runScheduleNow(project: string, schedule: string): Promise<void> {
  return refreshed(project, scheduleApi.trigger.$post({ param: encoded({ project, schedule }) }));
}

export function removeSchedule(project: string, schedule: string): Promise<void> {
  return refreshed(project, scheduleApi.$delete({ param: encoded({ project, schedule }) }));
}

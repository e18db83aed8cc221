import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { BlindPair, Preference, WinRate } from "../../shared/review/preference.ts";
import type { CountedPage } from "../../shared/review/queue.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";

export function fetchBlindPairs(
  project: string,
  query: { runs: string; reviewer: string; cursor: string | undefined },
): Promise<CountedPage<BlindPair>> {
  return bodyOf(
    projectApi.preferences.pairs.$get({ param: encoded({ project }), query: { ...query, limit: 30 } }),
  );
}

export async function writePreference(project: string, preference: Preference): Promise<void> {
  await projectApi.preferences.$post(
    { param: encoded({ project }), json: preference },
    { init: { keepalive: true } },
  );
}

/** `runs` are the ids of the base and the new run, with a comma. */
export function useWinRate(project: string, runs: string): UseQueryResult<WinRate> {
  return useQuery({
    queryKey: ["project", project, "queue", "win rate", runs],
    queryFn: (): Promise<WinRate> =>
      bodyOf(projectApi.preferences["win-rate"].$get({ param: encoded({ project }), query: { runs } })),
    // An earlier figure must not flash up as the result.
    gcTime: 0,
  });
}

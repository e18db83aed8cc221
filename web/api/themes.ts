import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type {
  InboxTheme,
  InboxThemeDetail,
  RunThemeDetail,
  ThemeBasis,
  Themes,
} from "../../shared/live/theme.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { POLL_MS } from "./query-client.ts";

// These wait for no news, so that themes hold still while someone reads them. Triage refreshes the inbox's.
const STILL = { refetchOnWindowFocus: false };

/** New complaints can keep a model naming for ever, and each name may cost money. */
const MOST_POLLS = 75;

function whileNaming({ state }: { state: { data?: Themes; dataUpdateCount: number } }): number | false {
  return Boolean(state.data?.awaitsNames) && state.dataUpdateCount < MOST_POLLS && POLL_MS.idle;
}

export function useInboxThemes(project: string, by: ThemeBasis): UseQueryResult<Themes<InboxTheme>> {
  return useQuery({
    ...STILL,
    queryKey: ["project", project, "inbox", "themes", by],
    refetchInterval: whileNaming,
    queryFn: (): Promise<Themes<InboxTheme>> =>
      bodyOf(projectApi.inbox.themes.$get({ param: encoded({ project }), query: { by } })),
  });
}

export function useInboxTheme(project: string, by: ThemeBasis, id: string): UseQueryResult<InboxThemeDetail> {
  return useQuery({
    ...STILL,
    queryKey: ["project", project, "inbox", "themes", by, id],
    queryFn: (): Promise<InboxThemeDetail> =>
      bodyOf(
        projectApi.inbox.themes[":theme"].$get({ param: encoded({ project, theme: id }), query: { by } }),
      ),
  });
}

export function useRunThemes(project: string, run: string, by?: ThemeBasis): UseQueryResult<Themes> {
  return useQuery({
    ...STILL,
    queryKey: ["project", project, "run themes", run, by],
    refetchInterval: whileNaming,
    queryFn: (): Promise<Themes> =>
      bodyOf(projectApi.runs[":run"].themes.$get({ param: encoded({ project, run }), query: { by } })),
  });
}

interface Choice {
  by?: ThemeBasis;
  id: string;
}

export function fetchRunTheme(project: string, run: string, { id, by }: Choice): Promise<RunThemeDetail> {
  return bodyOf(
    projectApi.runs[":run"].themes[":theme"].$get({
      param: encoded({ project, run, theme: id }),
      query: { by },
    }),
  );
}

export function useRunTheme(project: string, run: string, query: Choice): UseQueryResult<RunThemeDetail> {
  return useQuery({
    ...STILL,
    queryKey: ["project", project, "run themes", run, query],
    queryFn: () => fetchRunTheme(project, run, query),
  });
}

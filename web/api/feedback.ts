import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { FeedbackSettings, LogFeedback, NewFlag } from "../../shared/feedback/feedback.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { queryClient } from "./query-client.ts";

export function useLogFeedback(project: string, log: string): UseQueryResult<LogFeedback> {
  return useQuery({
    queryKey: ["project", project, "log", log, "feedback"],
    queryFn: () => bodyOf(projectApi.logs[":log"].feedback.$get({ param: encoded({ project, log }) })),
  });
}

/** A flag also changes the inbox and its count. */
export async function flagChat(project: string, flag: NewFlag): Promise<void> {
  await projectApi.flags.$post({ param: encoded({ project }), json: flag });
  await queryClient.invalidateQueries({ queryKey: ["project", project] });
}

const settingsKey = (project: string): string[] => ["project", project, "settings", "feedback"];

export function useFeedbackSettings(project: string): UseQueryResult<FeedbackSettings> {
  return useQuery({
    queryKey: settingsKey(project),
    queryFn: () => bodyOf(projectApi.settings.feedback.$get({ param: encoded({ project }) })),
  });
}

export async function saveFeedbackSettings(
  project: string,
  change: Partial<FeedbackSettings>,
): Promise<void> {
  const saved = await bodyOf(
    projectApi.settings.feedback.$patch({ param: encoded({ project }), json: change }),
  );
  queryClient.setQueryData(settingsKey(project), saved);
}

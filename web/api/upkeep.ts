import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type {
  DataSettings,
  Erasure,
  ErasurePreview,
  RetentionPreview,
} from "../../shared/projects/upkeep.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { queryClient } from "./query-client.ts";

const settingsKey = (project: string): string[] => ["project", project, "settings", "data"];

export function useDataSettings(project: string): UseQueryResult<DataSettings> {
  return useQuery({
    queryKey: settingsKey(project),
    queryFn: () => bodyOf(projectApi.settings.data.$get({ param: encoded({ project }) })),
  });
}

export async function saveDataSettings(project: string, json: Partial<DataSettings>): Promise<void> {
  const saved = await bodyOf(projectApi.settings.data.$patch({ param: encoded({ project }), json }));
  queryClient.setQueryData(settingsKey(project), saved);
}

export function previewRetention(project: string, days: number): Promise<RetentionPreview> {
  return bodyOf(projectApi.retention.preview.$get({ param: encoded({ project }), query: { days } }));
}

export function previewErasure(project: string, userId: string): Promise<ErasurePreview> {
  return bodyOf(projectApi.erasures.preview.$post({ param: encoded({ project }), json: { userId } }));
}

export async function eraseUser(project: string, userId: string): Promise<Erasure> {
  const erasure = await bodyOf(projectApi.erasures.$post({ param: encoded({ project }), json: { userId } }));
  // Other screens would show what they last loaded, for a moment, before they asked again.
  queryClient.removeQueries({ queryKey: ["project", project], type: "inactive" });
  void queryClient.invalidateQueries({ queryKey: ["project", project] });
  return erasure;
}

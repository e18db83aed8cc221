import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { LIMITS } from "../../shared/limits.ts";
import type { Project } from "../../shared/project.ts";
import { bodyOf, encoded, projectApi, projectsApi } from "./client.ts";
import { POLL_MS, queryClient } from "./query-client.ts";

async function fetchProjects(): Promise<Project[]> {
  const projects: Project[] = [];
  let cursor: string | undefined;
  do {
    const page = await bodyOf(projectsApi.$get({ query: { limit: LIMITS.pageSize, cursor } }));
    projects.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return projects;
}

export function useProjects(): UseQueryResult<Project[]> {
  return useQuery({
    queryKey: ["projects"],
    queryFn: fetchProjects,
    // The empty screen gives way by itself once the first run starts.
    refetchInterval: ({ state }) => state.data?.length === 0 && POLL_MS.idle,
  });
}

async function forget(project: string): Promise<void> {
  queryClient.removeQueries({ queryKey: ["project", project] });
  await queryClient.invalidateQueries({ queryKey: ["projects"] });
}

export async function renameProject(project: string, name: string): Promise<void> {
  await projectApi.$patch({ param: encoded({ project }), json: { name } });
  await forget(project);
}

export async function deleteProject(project: string): Promise<void> {
  await projectApi.$delete({ param: encoded({ project }) });
  await forget(project);
}

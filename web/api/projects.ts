import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Project } from "../../shared/projects/project.ts";
import { allPages, bodyOf, encoded, projectApi, projectsApi } from "./client.ts";
import { POLL_MS, queryClient, SESSION_KEY } from "./query-client.ts";

export function useProjects(): UseQueryResult<Project[]> {
  return useQuery({
    queryKey: ["projects"],
    queryFn: () => allPages((query) => bodyOf(projectsApi.$get({ query }))),
    // The empty screen gives way by itself once the first run starts.
    refetchInterval: ({ state }) => state.data?.length === 0 && POLL_MS.idle,
  });
}

async function refreshProjects(): Promise<void> {
  // Roles go by the project's name.
  await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  await queryClient.invalidateQueries({ queryKey: ["projects"] });
}

function forget(project: string): void {
  queryClient.removeQueries({ queryKey: ["project", project] });
}

export async function createProject(name: string): Promise<Project> {
  const project = await bodyOf(projectsApi.$post({ json: { name } }));
  forget(project.name);
  // Not awaited: the list that it brings would take the place of the dialog that is waiting here.
  void refreshProjects();
  return project;
}

export async function renameProject(project: string, name: string): Promise<void> {
  await projectApi.$patch({ param: encoded({ project }), json: { name } });
  forget(project);
  await refreshProjects();
}

export async function deleteProject(project: string): Promise<void> {
  await projectApi.$delete({ param: encoded({ project }) });
  // Only once its page has gone, which would otherwise ask for everything again.
  await refreshProjects();
  forget(project);
}

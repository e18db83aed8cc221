import { useParams } from "react-router";
import { LIMITS } from "../shared/limits.ts";

export const PROJECTS_PATH = "/projects";

export function projectPath(project: string): string {
  return `${PROJECTS_PATH}/${encodeURIComponent(project)}`;
}

export function runsPath(project: string): string {
  return `${projectPath(project)}/runs`;
}

/** Lines the runs up oldest first, so that the newest is on the right. */
export function gridPath(project: string, runs: { id: string; number: number }[]): string {
  const columns = runs.toSorted((a, b) => a.number - b.number).slice(0, LIMITS.runsInGrid);
  return `${projectPath(project)}/grid?runs=${columns.map(({ id }) => encodeURIComponent(id)).join(",")}`;
}

/** The name of the project that the page belongs to. */
export function useProject(): string {
  const { project } = useParams();
  if (project === undefined) throw new Error("useProject was called outside a project's pages.");
  return project;
}

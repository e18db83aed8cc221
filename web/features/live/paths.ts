import { projectPath } from "../../paths.ts";

export function livePath(project: string): string {
  return `${projectPath(project)}/live`;
}

export function productionTrendPath(project: string): string {
  return `${projectPath(project)}/trends?view=production`;
}

/** The logs that a check has scored, the lowest first. */
export function scoredLogsPath(
  project: string,
  check: string,
  span?: { start: string; end: string },
): string {
  const field = `scores[${JSON.stringify(check)}]`;
  const within = span ? ` and createdAt >= "${span.start}" and createdAt < "${span.end}"` : "";
  return `${projectPath(project)}/logs?${new URLSearchParams({ filter: `${field} != null${within}`, sort: field })}`;
}

export const DEFAULT_PORT = 4700;

/** A project, on the server at `url` or else on one with the default address. */
export interface ProjectAt {
  project: string;
  url?: string;
}

function projectLink({ project, url = `http://127.0.0.1:${DEFAULT_PORT}` }: ProjectAt): string {
  return `${url}/projects/${encodeURIComponent(project)}`;
}

export function calibrationLink(project: ProjectAt, runId: string, check: string): string {
  return `${projectLink(project)}/calibration?${new URLSearchParams({ run: runId, check })}`;
}

export function auditLink(project: ProjectAt, runId: string): string {
  return `${projectLink(project)}/review?mode=audit&runs=${runId}`;
}

/** The dashboard's page that lines these runs up. */
export function gridLink(project: ProjectAt, runIds: string[]): string {
  return `${projectLink(project)}/grid?runs=${runIds.join(",")}`;
}

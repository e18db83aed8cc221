export const DEFAULT_PORT = 4700;

function projectLink(project: string): string {
  return `http://127.0.0.1:${DEFAULT_PORT}/projects/${encodeURIComponent(project)}`;
}

export function calibrationLink(project: string, runId: string, check: string): string {
  return `${projectLink(project)}/calibration?${new URLSearchParams({ run: runId, check })}`;
}

export function auditLink(project: string, runId: string): string {
  return `${projectLink(project)}/review?mode=audit&runs=${runId}`;
}

/** The dashboard's page that lines these runs up, on a server with the default address. */
export function gridLink(project: string, runIds: string[]): string {
  return `${projectLink(project)}/grid?runs=${runIds.join(",")}`;
}

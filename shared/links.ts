export const DEFAULT_PORT = 4700;

/** The dashboard's page that lines these runs up, on a server with the default address. */
export function gridLink(project: string, runIds: string[]): string {
  return `http://127.0.0.1:${DEFAULT_PORT}/projects/${encodeURIComponent(project)}/grid?runs=${runIds.join(",")}`;
}

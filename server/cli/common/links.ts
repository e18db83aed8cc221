import { DEFAULT_URL } from "../../../shared/links.ts";
import { serverAddressOf } from "../../projects/server-address.ts";
import type { Store } from "../../projects/store.ts";

/** A page of the project's dashboard: on the server that the command goes through, or else the database's own. */
export async function linkTo({ project, url, db }: Store, page: string): Promise<string> {
  const server = url ?? (db && (await serverAddressOf(db))) ?? DEFAULT_URL;
  return `${server}/projects/${encodeURIComponent(project)}/${page}`;
}

/** The page that lines these runs up. */
export function gridLink(store: Store, runIds: string[]): Promise<string> {
  return linkTo(store, `grid?runs=${runIds.join(",")}`);
}

import { UserError } from "../../shared/errors.ts";
import type { Db } from "./types.ts";

export const DEFAULT_DATABASE = ".thumbwheel/thumbwheel.db";

export function isPostgres(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** Opens a SQLite file or a `postgres://` URL, and migrates it. Only the driver in use is loaded. */
export async function openDatabase(location: string): Promise<Db> {
  if (isPostgres(location)) return (await import("./postgres.ts")).openPostgres(location);
  if (/^\w+:\/\/|^:memory:$/.test(location)) {
    throw new UserError("THUMBWHEEL_DB must be the path of a file, or a postgres:// URL.");
  }
  return (await import("./sqlite.ts")).openSqlite(location);
}

import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../../shared/errors.ts";
import { DEFAULT_DATABASE, openDatabase } from "../../db/open.ts";
import { storageFault } from "../../db/outage.ts";
import type { Db } from "../../db/types.ts";

/** For messages, so it never holds a URL's password. */
export function nameOf(db: Db): string {
  return db.file ?? "the PostgreSQL database";
}

export const NOTHING_STORED =
  "The database is empty. Run this where the suite was run, or set THUMBWHEEL_DB.";

const location = (): string => process.env.THUMBWHEEL_DB || DEFAULT_DATABASE;

/** Keeps a command that only finds things from leaving a new database in the wrong folder. */
export function requireDatabase(): void {
  if (!/^\w+:\/\//.test(location()) && !existsSync(location()))
    throw new UserError(NOTHING_STORED, "not_found");
}

export async function withDatabase<Value>(work: (db: Db) => Promise<Value>): Promise<Value> {
  const isNewDefault = location() === DEFAULT_DATABASE && !existsSync(DEFAULT_DATABASE);
  const db = await openDatabase(location());
  try {
    // It lies in the user's checkout and holds private chats, which "git add ." would publish.
    if (isNewDefault) writeFileSync(join(dirname(DEFAULT_DATABASE), ".gitignore"), "*\n");
    return await work(db);
  } catch (error) {
    throw storageFault(error, db.dialect) ?? error;
  } finally {
    await db.close();
  }
}

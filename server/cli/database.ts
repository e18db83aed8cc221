import { DEFAULT_DATABASE, openDatabase } from "../db/open.ts";
import { storageFault } from "../db/outage.ts";
import type { Db } from "../db/types.ts";

/** For messages, so it never holds a URL's password. */
export function nameOf(db: Db): string {
  return db.file ?? "the PostgreSQL database";
}

export async function withDatabase<Value>(work: (db: Db) => Promise<Value>): Promise<Value> {
  const db = await openDatabase(process.env.THUMBWHEEL_DB || DEFAULT_DATABASE);
  try {
    return await work(db);
  } catch (error) {
    throw storageFault(error, db.dialect) ?? error;
  } finally {
    await db.close();
  }
}

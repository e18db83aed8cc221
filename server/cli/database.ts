import { DEFAULT_DATABASE, openDatabase } from "../db/open.ts";
import type { Db } from "../db/types.ts";

export async function withDatabase<Value>(work: (db: Db) => Promise<Value>): Promise<Value> {
  const db = await openDatabase(process.env.THUMBWHEEL_DB || DEFAULT_DATABASE);
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}

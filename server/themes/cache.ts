import { and, eq, like, lt } from "drizzle-orm";
import type { Db, Tx } from "../db/types.ts";
import { type ReplyCache, storedCache } from "../models/cache.ts";
import { modelTables } from "../models/tables.ts";

/** Embeddings and names are made of users' words, so they must be told apart from a run's replies. */
const MARK = "theme:";

export function themeCache(db: Db, projectId: number): ReplyCache {
  const { get, put, flush } = storedCache(db, projectId);
  return { get: (key) => get(MARK + key), put: (key, reply) => put(MARK + key, reply), flush };
}

/** A key does not say whose words it stands for, so all go, or all from before a time. */
export async function forgetThemeReplies(tx: Tx, projectId: number, before?: Date): Promise<void> {
  const { cachedReplies: table } = modelTables(tx);
  await tx
    .delete(table)
    .where(
      and(eq(table.projectId, projectId), like(table.key, `${MARK}%`), before && lt(table.createdAt, before)),
    );
}

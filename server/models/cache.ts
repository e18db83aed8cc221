import { and, eq, sql } from "drizzle-orm";
import { batched } from "../db/batch.ts";
import type { Db } from "../db/types.ts";
import type { Store } from "../projects/store.ts";
import { modelTables } from "./tables.ts";
import type { ModelReply } from "./types.ts";

export interface ReplyCache {
  get(key: string): Promise<ModelReply | undefined>;
  /** Returns at once. The reply is written with the next commit, which usually holds its result too. */
  put(key: string, reply: ModelReply): void;
  /** Waits for all that was put. */
  flush(): Promise<void>;
}

/** Replies can hold private text, so each project has its own cache, which is deleted with it. */
export function storedCache(db: Db, projectId: number): ReplyCache {
  const { cachedReplies } = modelTables(db);
  const lookup = db
    .select({ reply: cachedReplies.reply })
    .from(cachedReplies)
    .where(and(eq(cachedReplies.projectId, projectId), eq(cachedReplies.key, sql.placeholder("key"))))
    .prepare("");
  const write = batched<typeof cachedReplies.$inferInsert>(
    db,
    (tx, rows) => tx.insertMany(cachedReplies, rows, { skipConflicts: true }),
    { syncsLater: true },
  );
  let written = Promise.resolve();

  return {
    get: async (key) => (await lookup.execute({ key }))[0]?.reply,
    put(key, reply) {
      // A reply that is not cached costs one call later. A broken database is reported by the result's write.
      written = write({ projectId, key, reply, createdAt: new Date() }).catch(() => {});
    },
    flush: () => written,
  };
}

export async function cacheOf(store: Store, projectId: number): Promise<ReplyCache> {
  return store.db ? storedCache(store.db, projectId) : (await import("./remote-cache.ts")).remoteCache(store);
}

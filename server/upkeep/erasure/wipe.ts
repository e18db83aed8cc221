import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { inArray } from "drizzle-orm";
import { chunksOf } from "../../db/queries.ts";
import type { Db } from "../../db/types.ts";
import { upkeepTables } from "../tables.ts";

/**
 * Deleted text lingers in four places: the search index, which only marks it; the planner's samples; free space
 * within pages, which `secure_delete` misses where rows have moved; and the write-ahead log.
 */
const REWRITE = `
try {
  const database = new (require(process.argv[1]))(process.argv[2], { fileMustExist: true, timeout: 30000 });
  database.pragma("synchronous = FULL");
  database.exec("insert into log_words (log_words) values ('optimize')");
  if (database.pragma("table_list(sqlite_stat4)").length > 0) database.exec("delete from sqlite_stat4");
  database.exec("vacuum");
  // SQLite waits for readers, but gives up at once while a server is making a checkpoint of its own.
  const deadline = Date.now() + 30000;
  while (database.pragma("wal_checkpoint(truncate)")[0].busy) {
    if (Date.now() > deadline) throw new Error("something else, such as a backup, is reading it");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
  database.close();
} catch (error) {
  process.stdout.write(error.message);
  process.exitCode = 1;
}`;

/** In a process of its own, so that a server goes on answering reads, and can stop it midway with no harm. */
function rewrite(file: string, signal?: AbortSignal): Promise<void> {
  const driver = createRequire(import.meta.url).resolve("better-sqlite3");
  const args = ["--input-type=commonjs", "--eval", REWRITE, driver, file];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, { signal }, (error, said) =>
      error ? reject(new Error(said || "it was stopped")) : resolve(),
    );
  });
}

/** Rewrites a SQLite file without what was erased, if anything was. Erasures that wait together share one rewrite. */
export async function wipeErased(db: Db, signal?: AbortSignal): Promise<void> {
  const { pendingWipes } = upkeepTables(db);
  if (!db.file) return;
  const place = await db.places.take("wipe", 1, signal ?? new AbortController().signal);
  try {
    const pending = (await db.select().from(pendingWipes)).map(({ erasureId }) => erasureId);
    if (pending.length === 0) return;
    await rewrite(db.file, signal);
    for (const some of chunksOf(pending, 1000))
      await db.tx((tx) => tx.delete(pendingWipes).where(inArray(pendingWipes.erasureId, some)));
  } finally {
    await place.leave();
  }
}

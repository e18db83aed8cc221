import { and, eq, inArray, lte, max, sql } from "drizzle-orm";
import { MB } from "../../../shared/limits.ts";
import { contentText, isMessages } from "../../../shared/messages.ts";
import { defineTables } from "../../db/kit.ts";
import { type Db, only, type Tx } from "../../db/types.ts";
import type { Job } from "../../jobs/types.ts";
import { logTables } from "../tables.ts";
import { indexEntryOf } from "./words.ts";

/** FTS5 on SQLite and a tsvector on PostgreSQL, keyed by the log's `seq`. Its migration is written by hand. */
export const searchTables = defineTables((kit) => ({
  logWords: kit.table("log_words", { rowid: kit.int().notNull(), words: kit.text().notNull() }),
}));

const LOGS_AT_ONCE = 250;
const BYTES_AT_ONCE = 4 * MB;

/** What was said, without the keys and roles that every log has. */
function* textsIn(value: unknown): Generator<string> {
  if (isMessages(value)) {
    for (const { content, tool_calls } of value) yield* textsIn([contentText(content), tool_calls]);
  } else if (typeof value === "string" || typeof value === "number") yield String(value);
  else if (typeof value === "object" && value !== null) {
    for (const item of Object.values(value)) yield* textsIn(item);
  }
}

/** Indexes the oldest waiting logs, up to this place in the queue. Gives whether there were any. */
async function indexSome(tx: Tx, until: number): Promise<boolean> {
  const { logs, unindexedLogs: queue } = logTables(tx);
  const { logWords } = searchTables(tx);
  const { seq, input, output, error, userId, conversationId, metadata, variables, outputPreview } = logs;
  await tx.lock("log words");
  const sizes = [input, output, metadata, variables].map(
    (column) => sql`coalesce(octet_length(${column}), 0)`,
  );
  const waiting = await tx
    .select({ place: queue.seq, seq, bytes: sql.join(sizes, sql` + `).mapWith(Number) })
    .from(queue)
    .leftJoin(logs, and(eq(logs.projectId, queue.projectId), eq(logs.id, queue.logId)))
    .where(lte(queue.seq, until))
    .orderBy(queue.seq)
    .limit(LOGS_AT_ONCE);
  if (waiting.length === 0) return false;

  let bytes = 0;
  const taken = waiting.filter((log, index) => {
    bytes += log.bytes;
    return index === 0 || bytes <= BYTES_AT_ONCE;
  });
  const seqs = taken.flatMap((log) => log.seq ?? []);
  // Where an answer is only tool calls, its preview has them.
  const rows = await tx
    .select({ seq, userId, conversationId, error, outputPreview, input, output, metadata, variables })
    .from(logs)
    .where(inArray(seq, seqs));
  await tx.delete(logWords).where(inArray(logWords.rowid, seqs));
  await tx.insertMany(
    logWords,
    rows.map(({ seq: rowid, ...said }) => ({ rowid, words: indexEntryOf(textsIn(said)) })),
  );
  const places = taken.map(({ place }) => place);
  await tx.delete(queue).where(inArray(queue.seq, places));
  return true;
}

/** Brings the index up to the logs that are stored now, in short transactions that let other writes through. */
export async function catchUpIndex(db: Db, signal?: AbortSignal): Promise<void> {
  const { unindexedLogs: queue } = logTables(db);
  const { last } = only(await db.select({ last: max(queue.seq) }).from(queue));
  let isBehind = last !== null;
  while (isBehind && !signal?.aborted) isBehind = await db.tx((tx) => indexSome(tx, last ?? 0));
}

/** In the background, so that no write waits for it. */
export const indexingJob: Job = {
  name: "index-logs",
  everySeconds: 1,
  work: (_, { db, signal }) => catchUpIndex(db, signal),
};

import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, inArray, lte, max, sql } from "drizzle-orm";
import { MB } from "../../../shared/limits.ts";
import { contentText, isMessages } from "../../../shared/messages.ts";
import { isBlank } from "../../../shared/values.ts";
import { appTables } from "../../apps/tables.ts";
import { defineTables } from "../../db/kit.ts";
import { groupBy } from "../../db/queries.ts";
import { type Db, only, type Tx } from "../../db/types.ts";
import type { Job } from "../../jobs/types.ts";
import { ownOperands, THIS_LOG } from "../filter/operands.ts";
import { logTables } from "../tables.ts";
import { factsOf } from "./facts.ts";
import { indexEntryOf } from "./words.ts";

/** FTS5 on SQLite and a tsvector on PostgreSQL, keyed by the log's `seq`. Its migration is written by hand. */
const searchTables = defineTables((kit) => ({
  logWords: kit.table("log_words", { rowid: kit.int().notNull(), words: kit.text().notNull() }),
}));

const LOGS_AT_ONCE = 250;
const BYTES_AT_ONCE = 4 * MB;
const LONGEST_YIELD_MS = 2000;

/** What was said, without the keys and roles that every log has. */
function textsIn(value: unknown): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (isMessages(value))
    return value.flatMap(({ content, tool_calls }) => textsIn([contentText(content), tool_calls]));
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The tables are a later folder's, which asks for a log to be indexed again when it adds a row. */
const hasVerdict = (verdict: string) =>
  sql`(select min(verdict) from feedback where ${THIS_LOG} and latest and verdict = ${verdict})`;
const IS_FLAGGED = sql`(select 'true' from flags where ${THIS_LOG} limit 1)`;

async function entriesOf(tx: Tx, seqs: number[]): Promise<{ rowid: number; words: string }[]> {
  const { logs, scores } = logTables(tx);
  const { appVersions } = appTables(tx);
  const { seq } = logs;
  const { app, version, tokens } = ownOperands(tx);
  const rows = await tx
    .select({
      seq,
      projectId: logs.projectId,
      userId: logs.userId,
      conversationId: logs.conversationId,
      error: logs.error,
      metadata: logs.metadata,
      input: logs.input,
      output: logs.output,
      variables: logs.variables,
      outputPreview: logs.outputPreview,
      app: sql`${app?.text}`,
      version: sql`${version?.text}`,
      number: appVersions.number,
      up: hasVerdict("up"),
      down: hasVerdict("down"),
      flagged: IS_FLAGGED,
      latencyMs: logs.latencyMs,
      cost: logs.cost,
      inputTokens: logs.inputTokens,
      outputTokens: logs.outputTokens,
      tokens: sql`${tokens?.number}`.mapWith(Number),
    })
    .from(logs)
    .leftJoin(appVersions, eq(appVersions.id, logs.appVersionId))
    .where(inArray(seq, seqs))
    .orderBy(seq);
  const scored = await tx
    .select({ seq, name: scores.name, value: scores.value })
    .from(logs)
    .innerJoin(scores, and(eq(scores.projectId, logs.projectId), eq(scores.logId, logs.id)))
    .where(inArray(seq, seqs));
  const scoresBySeq = groupBy(scored, (score) => score.seq);

  return rows.map((log) => {
    const { projectId, userId, conversationId, error, metadata, output } = log;
    const { latencyMs, cost, inputTokens, outputTokens, tokens } = log;
    const facts = factsOf({
      projectId,
      error,
      metadata,
      scores: scoresBySeq.get(log.seq) ?? [],
      texts: [
        ["app", log.app],
        ["version", log.version],
        ["version", log.number],
        ["userId", userId],
        ["conversationId", conversationId],
        ["flagged", log.flagged],
        ["feedback", log.up],
        ["feedback", log.down],
      ],
      numbers: { latencyMs, cost, inputTokens, outputTokens, tokens },
    });
    // Where an answer is only tool calls, its preview has them.
    const calls = isBlank(output) ? log.outputPreview : null;
    const said = [userId, conversationId, error, calls, log.input, output, metadata, log.variables];
    return { rowid: log.seq, words: `${facts.join(" ")} ${indexEntryOf(said.flatMap(textsIn))}` };
  });
}

/** Indexes the oldest waiting logs, up to this place in the queue. Gives whether any may be left. */
async function indexSome(tx: Tx, until: number): Promise<boolean> {
  const { logs, unindexedLogs: queue } = logTables(tx);
  const { logWords } = searchTables(tx);
  await tx.lock("log words");
  const sizes = [logs.input, logs.output, logs.metadata, logs.variables].map(
    (column) => sql`coalesce(octet_length(${column}), 0)`,
  );
  const waiting = await tx
    .select({ place: queue.seq, seq: logs.seq, bytes: sql.join(sizes, sql` + `).mapWith(Number) })
    .from(queue)
    .leftJoin(logs, and(eq(logs.projectId, queue.projectId), eq(logs.id, queue.logId), sql`run_id is null`))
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
  const entries = await entriesOf(tx, seqs);
  await tx.delete(logWords).where(inArray(logWords.rowid, seqs));
  await tx.insertMany(logWords, entries);
  const places = taken.map(({ place }) => place);
  await tx.delete(queue).where(inArray(queue.seq, places));
  return taken.length < waiting.length || waiting.length === LOGS_AT_ONCE;
}

/** Brings the index up to the logs that are stored now, in short transactions that let other writes through. */
export async function catchUpIndex(db: Db, signal?: AbortSignal, pause?: () => Promise<void>): Promise<void> {
  const { unindexedLogs: queue } = logTables(db);
  const { last } = only(await db.select({ last: max(queue.seq) }).from(queue));
  if (last === null) return;
  while (!signal?.aborted && (await db.tx((tx) => indexSome(tx, last)))) await pause?.();
}

async function isBusyFor(ms: number): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await sleep(ms);
  return performance.eventLoopUtilization(before).utilization > 0.8;
}

/** Waits while requests keep the process busy, though not for so long that the index stands still. */
async function giveWay(): Promise<void> {
  const deadline = performance.now() + LONGEST_YIELD_MS;
  let ms = 5;
  while (performance.now() < deadline && (await isBusyFor(ms))) ms = 100;
}

/** In the background, so that no write waits for it. */
export const indexingJob: Job = {
  name: "index-logs",
  everySeconds: 1,
  work: (_, { db, signal }) => catchUpIndex(db, signal, giveWay),
};

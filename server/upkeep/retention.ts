import { setTimeout as sleep } from "node:timers/promises";
import { and, count, eq, exists, inArray, isNull, lt, notExists, type SQL, sql } from "drizzle-orm";
import type { RetentionPreview } from "../../shared/projects/upkeep.ts";
import { attachmentTables } from "../datasets/attachments/tables.ts";
import { type Db, only, type Reader, type Tx } from "../db/types.ts";
import { refreshReactions } from "../feedback/inbox/reactions.ts";
import { inboxTables } from "../feedback/inbox/tables.ts";
import { feedbackTables } from "../feedback/tables.ts";
import { logTables } from "../logs/tables.ts";
import { getDataSettings } from "../projects/data-settings.ts";
import { reviewTables } from "../review/tables.ts";
import { forgetThemeReplies } from "../themes/cache.ts";
import { deleteLeftovers, unusedAmong } from "./leftovers.ts";
import { lockLogs, removeLogs } from "./remove-logs.ts";

/** SQLite does a round of merging in its search index for every 64 rows that are deleted, and one is enough. */
const LOGS_AT_ONCE = 64;
const DAY_MS = 86_400_000;

const daysAgo = (days: number): Date => new Date(Date.now() - days * DAY_MS);

/** Null where the project keeps everything. */
async function cutoffOf(db: Reader, projectId: number): Promise<Date | null> {
  const { retentionDays } = await getDataSettings(db, projectId);
  return retentionDays === null ? null : daysAgo(retentionDays);
}

function isOlder(db: Reader, projectId: number, cutoff: Date): SQL | undefined {
  const { logs } = logTables(db);
  return and(eq(logs.projectId, projectId), isNull(logs.runId), lt(logs.createdAt, cutoff));
}

/** A review that was taken back spares nothing, and nor does feedback. */
function isSpared(db: Reader): SQL {
  const { logs } = logTables(db);
  const { verdicts } = reviewTables(db);
  const { promotions } = inboxTables(db);
  const verdict = db
    .select({ one: sql`1` })
    .from(verdicts)
    .where(
      and(eq(verdicts.projectId, logs.projectId), eq(verdicts.about, "log"), eq(verdicts.subject, logs.id)),
    );
  const promotion = db
    .select({ one: sql`1` })
    .from(promotions)
    .where(and(eq(promotions.projectId, logs.projectId), eq(promotions.logId, logs.id)));
  return sql`(${exists(verdict)} or ${exists(promotion)})`;
}

export async function previewRetention(db: Db, projectId: number, days: number): Promise<RetentionPreview> {
  const { logs } = logTables(db);
  const { verdicts } = reviewTables(db);
  const { promotions } = inboxTables(db);
  const cutoff = daysAgo(days);
  const old = only(
    await db
      .select({ count: count() })
      .from(logs)
      .where(isOlder(db, projectId, cutoff)),
  );
  // From the few that are referred to, so that no other log is read.
  const referred = sql`${db
    .select({ id: verdicts.subject })
    .from(verdicts)
    .where(and(eq(verdicts.projectId, projectId), eq(verdicts.about, "log")))
    .union(db.select({ id: promotions.logId }).from(promotions).where(eq(promotions.projectId, projectId)))
    .getSQL()}`;
  const times = await db
    .select({ runId: logs.runId, createdAt: logs.createdAt })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), sql`${logs.id} in (${referred})`));
  const spared = times.filter(({ runId, createdAt }) => runId === null && createdAt < cutoff).length;
  return { expired: old.count - spared, spared };
}

type Place = { createdAt: Date; seq: number };

/** Deletes what has expired among the next oldest logs. Gives where to go on, if anywhere. */
async function expireSome(tx: Tx, projectId: number, after: Place | undefined): Promise<Place | undefined> {
  const { logs } = logTables(tx);
  await lockLogs(tx, projectId);
  const cutoff = await cutoffOf(tx, projectId);
  if (!cutoff) return undefined;
  const isNext =
    after &&
    sql`(${logs.createdAt}, ${logs.seq}) > (${sql.param(after.createdAt, logs.createdAt)}, ${after.seq})`;
  const next = await tx
    .select({ createdAt: logs.createdAt, seq: logs.seq })
    .from(logs)
    .where(and(isOlder(tx, projectId, cutoff), isNext))
    .orderBy(logs.createdAt, logs.seq)
    .limit(LOGS_AT_ONCE);
  const seqs = next.map(({ seq }) => seq);
  const expired = await tx
    .select({ id: logs.id })
    .from(logs)
    .where(and(inArray(logs.seq, seqs), sql`not ${isSpared(tx)}`));
  await removeLogs(
    tx,
    projectId,
    expired.map(({ id }) => id),
  );
  return next.at(LOGS_AT_ONCE - 1);
}

/** Deletes some old feedback and flags whose log never came. Gives whether there were any. */
async function expireStrays(tx: Tx, projectId: number, cutoff: Date): Promise<boolean> {
  const { logs } = logTables(tx);
  const { feedback, flags } = feedbackTables(tx);
  let deleted = 0;
  for (const table of [feedback, flags]) {
    const itsLog = tx
      .select({ one: sql`1` })
      .from(logs)
      .where(and(eq(logs.projectId, projectId), eq(logs.id, table.logId)));
    const strays = tx
      .select({ seq: table.seq })
      .from(table)
      .where(and(eq(table.projectId, projectId), lt(table.createdAt, cutoff), notExists(itsLog)))
      .limit(LOGS_AT_ONCE);
    deleted += (await tx.delete(table).where(inArray(table.seq, strays)).returning({ seq: table.seq }))
      .length;
  }
  return deleted > 0;
}

async function expireAttachments(db: Db, projectId: number, cutoff: Date): Promise<void> {
  const { attachments } = attachmentTables(db);
  const old = await db
    .select({ hash: attachments.hash })
    .from(attachments)
    .where(and(eq(attachments.projectId, projectId), lt(attachments.createdAt, cutoff)));
  const candidates = { attachments: new Set(old.map(({ hash }) => hash)), fields: new Set<string>() };
  const unused = await unusedAmong(db, projectId, candidates);
  if (unused.attachments.size > 0) await db.tx((tx) => deleteLeftovers(tx, projectId, unused));
}

/** In short transactions, each followed by a rest as long as itself, so that other writes get their turn. */
export async function applyRetention(db: Db, projectId: number, signal: AbortSignal): Promise<void> {
  let place: Place | undefined;
  do {
    const [after, start] = [place, performance.now()];
    place = await db.tx((tx) => expireSome(tx, projectId, after));
    if (place) await sleep(performance.now() - start);
  } while (place && !signal.aborted);

  const cutoff = await cutoffOf(db, projectId);
  if (!cutoff || signal.aborted) return;
  let hasMore = true;
  while (hasMore && !signal.aborted) hasMore = await db.tx((tx) => expireStrays(tx, projectId, cutoff));
  await refreshReactions(db, projectId);
  await db.tx((tx) => forgetThemeReplies(tx, projectId, cutoff));
  await expireAttachments(db, projectId, cutoff);
}

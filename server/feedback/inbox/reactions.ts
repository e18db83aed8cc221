import { and, eq, inArray, isNull, lte, max } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { InboxState } from "../../../shared/feedback/inbox.ts";
import { chunksOf, groupBy } from "../../db/queries.ts";
import { type Db, only, type Tx } from "../../db/types.ts";
import type { Job } from "../../jobs/types.ts";
import { logTables } from "../../logs/tables.ts";
import { feedbackTables } from "../tables.ts";
import { inboxTables } from "./tables.ts";

const LOGS_AT_ONCE = 500;
const POWER = { powerUser: 1, person: 0, check: -1 };

const byLog = <Row extends { logId: string }>(rows: Row[]) => groupBy(rows, ({ logId }) => logId);

/** Works out the rows of these logs afresh, so it need not know what changed. */
async function derive(tx: Tx, projectId: number, logIds: string[]): Promise<void> {
  const { logs } = logTables(tx);
  const { feedback, flags } = feedbackTables(tx);
  const { checkFailures, dismissals, promotions, reactions } = inboxTables(tx);
  const isAbout = (table: { projectId: PgColumn }, logId: PgColumn) =>
    and(eq(table.projectId, projectId), inArray(logId, logIds));
  const timesIn = async (
    table: typeof flags | typeof checkFailures | typeof dismissals | typeof promotions,
  ) => {
    const { logId, createdAt } = table;
    return byLog(await tx.select({ logId, createdAt }).from(table).where(isAbout(table, logId)));
  };
  const { logId, createdAt, verdict, powerUser } = feedback;
  const said = byLog(
    await tx
      .select({ logId, createdAt, verdict, powerUser })
      .from(feedback)
      .where(and(isAbout(feedback, logId), feedback.latest)),
  );
  const [flagged, failed] = [await timesIn(flags), await timesIn(checkFailures)];
  const [dismissed, promoted] = [await timesIn(dismissals), await timesIn(promotions)];
  const { seq, runId, appVersionId } = logs;
  const stored = byLog(
    await tx
      .select({ logId: logs.id, createdAt: logs.createdAt, seq, runId, appVersionId })
      .from(logs)
      .where(isAbout(logs, logs.id)),
  );

  const rows = logIds.flatMap((id) => {
    const verdicts = said.get(id) ?? [];
    const downs = verdicts.filter((one) => one.verdict === "down");
    const reports = [
      ...downs.map((one) => ({ ...one, power: one.powerUser ? POWER.powerUser : POWER.person })),
      ...(flagged.get(id) ?? []).map((one) => ({ ...one, power: POWER.person })),
      ...(failed.get(id) ?? []).map((one) => ({ ...one, power: POWER.check })),
    ];
    if (verdicts.length + reports.length === 0) return [];
    const [log] = stored.get(id) ?? [];
    const reportedAt = new Date(
      reports.reduce((newest, one) => Math.max(newest, one.createdAt.getTime()), 0),
    );
    const isDismissed = dismissed.get(id)?.some((dismissal) => dismissal.createdAt >= reportedAt);
    const state: InboxState = promoted.has(id) ? "promoted" : isDismissed ? "dismissed" : "open";
    return {
      ...{ projectId, logId: id, logSeq: log?.seq, appVersionId: log?.appVersionId, reportedAt },
      loggedAt: log?.runId === null ? log.createdAt : null,
      up: verdicts.length - downs.length,
      down: downs.length,
      // A report may come before its log, and shows once that is there.
      state: log && reports.length > 0 ? state : null,
      power: reports.reduce((most, { power }) => Math.max(most, power), POWER.check),
    };
  });
  await tx.delete(reactions).where(isAbout(reactions, reactions.logId));
  await tx.insertMany(reactions, rows);
}

/** Takes the oldest stale logs, up to this place in the queue. Gives whether any may be left. */
async function refreshSome(tx: Tx, until: number): Promise<boolean> {
  const { staleReactions: queue } = inboxTables(tx);
  await tx.lock("reactions");
  const stale = await tx
    .select()
    .from(queue)
    .where(lte(queue.seq, until))
    .orderBy(queue.seq)
    .limit(LOGS_AT_ONCE);
  for (const [projectId, rows] of groupBy(stale, (row) => row.projectId))
    await derive(tx, projectId, [...byLog(rows).keys()]);
  const places = stale.map(({ seq }) => seq);
  await tx.delete(queue).where(inArray(queue.seq, places));
  return stale.length === LOGS_AT_ONCE;
}

async function refreshStale(db: Db, signal?: AbortSignal): Promise<void> {
  const { staleReactions: queue } = inboxTables(db);
  const { last } = only(await db.select({ last: max(queue.seq) }).from(queue));
  let isBehind = last !== null;
  while (isBehind && !signal?.aborted) isBehind = await db.tx((tx) => refreshSome(tx, last ?? 0));
}

/** Brings a project's `reactions` up to all that has been acknowledged. */
export async function refreshReactions(db: Db, projectId: number): Promise<void> {
  await refreshStale(db);
  // A trigger on new logs would cost every write, and on PostgreSQL would miss feedback that is being stored.
  const { reactions } = inboxTables(db);
  const { logs } = logTables(db);
  const early = db
    .select({ id: reactions.logId })
    .from(reactions)
    .where(and(eq(reactions.projectId, projectId), isNull(reactions.logSeq)));
  const arrived = await db
    .select({ logId: logs.id })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), inArray(logs.id, early)));
  for (const some of chunksOf(arrived, LOGS_AT_ONCE)) {
    await db.tx(async (tx) => {
      await tx.lock("reactions");
      await derive(tx, projectId, [...byLog(some).keys()]);
    });
  }
}

/** So that a reader seldom finds much to do. */
export const reactionsJob: Job = {
  name: "refresh-reactions",
  everySeconds: 10,
  work: (_, { db, signal }) => refreshStale(db, signal),
};

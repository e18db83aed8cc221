import { and, eq, inArray, lt, lte, type SQL } from "drizzle-orm";
import type { Db, Reader, Tx } from "../../db/types.ts";
import { logsAt, type StoredLog } from "../../logs/logs.ts";
import { logTables } from "../../logs/tables.ts";
import { raiseAlert } from "../alerts/alerts.ts";
import { liveTables, type StoredLiveCheck } from "../tables.ts";
import { matching } from "./arrivals.ts";

const LOGS_AT_ONCE = 50;
const LONGEST_BACK_OFF_MS = 5 * 60_000;
/** The back-offs before this error add up to eight and a half minutes. */
const ERRORS_TO_ALERT = 10;
const LONGEST_PUT_OFF_MS = 3_600_000;
const LONGEST_WAIT_MS = 24 * 3_600_000;

export function isWaiting(db: Reader, checkId: string, logIds?: string[]): SQL | undefined {
  const { liveResults: table } = liveTables(db);
  return and(
    eq(table.checkId, checkId),
    eq(table.outcome, "waiting"),
    logIds && inArray(table.logId, logIds),
  );
}

export function dueRows(db: Reader, checkId: string, limit: number): Promise<{ id: string; seq: number }[]> {
  const { liveResults: table } = liveTables(db);
  return db
    .select({ id: table.logId, seq: table.logSeq })
    .from(table)
    .where(and(isWaiting(db, checkId), lte(table.at, new Date())))
    .orderBy(table.at, table.logSeq)
    .limit(limit);
}

async function putOff(tx: Tx, checkId: string, logIds: string[], at: Date): Promise<void> {
  await tx
    .update(liveTables(tx).liveResults)
    .set({ at })
    .where(isWaiting(tx, checkId, logIds));
}

/** The next logs to score. A trace that is still arriving is put off, and a log that is not wanted is dropped. */
export async function nextLogs(db: Db, check: StoredLiveCheck): Promise<StoredLog[]> {
  const { logs } = logTables(db);
  const due = await dueRows(db, check.id, LOGS_AT_ONCE);
  const ids = due.map(({ id }) => id);
  const present = await db
    .select({ id: logs.id, seq: logs.seq, settlesAt: logs.settlesAt })
    .from(logs)
    .where(and(eq(logs.projectId, check.projectId), inArray(logs.id, ids)))
    .orderBy(logs.seq);
  const now = new Date();
  const arriving = present.flatMap(({ id, settlesAt }) =>
    settlesAt && settlesAt > now ? { id, settlesAt } : [],
  );
  const isArriving = (id: string): boolean => arriving.some((log) => log.id === id);
  const settled = present.filter(({ id }) => !isArriving(id)).map(({ seq }) => seq);
  const selected = await matching(db, check, settled);
  const ready = await logsAt(
    db,
    check.projectId,
    settled.filter((seq) => selected.has(seq)),
  );
  const unwanted = ids.filter((id) => !isArriving(id) && !ready.some((log) => log.id === id));
  if (ready.length < due.length) {
    await db.tx(async (tx) => {
      for (const { id, settlesAt } of arriving) await putOff(tx, check.id, [id], settlesAt);
      await tx.delete(liveTables(tx).liveResults).where(isWaiting(tx, check.id, unwanted));
    });
  }
  return ready;
}

/** Backs the check off. A log that was tried may itself be the cause, so it waits as long again as it has. */
export function noteFault(
  db: Db,
  check: StoredLiveCheck,
  error: string,
  tried: string[] = [],
): Promise<void> {
  return db.tx(async (tx) => {
    const { liveChecks, liveResults } = liveTables(tx);
    const now = Date.now();
    const isThis = eq(liveChecks.id, check.id);
    await tx.lock(`live check ${check.id}`);
    // A verdict earlier in this turn has started the count again.
    const [before] = await tx.select({ errors: liveChecks.errors }).from(liveChecks).where(isThis);
    if (!before) return;
    const errors = before.errors + 1;
    const retryAt = new Date(now + Math.min(1000 * 2 ** before.errors, LONGEST_BACK_OFF_MS));
    await tx.update(liveChecks).set({ error, errors, retryAt }).where(isThis);
    if (errors === ERRORS_TO_ALERT) {
      const { projectId, name, version } = check;
      const text = `"${name}" cannot run, so it would miss a fall. ${error}`;
      await raiseAlert(tx, projectId, "check.stalled", text, { check: name, version });
    }
    const rows = await tx
      .select()
      .from(liveResults)
      .where(isWaiting(tx, check.id, tried));
    for (const { logId, takenAt } of rows) {
      const wait = Math.min(now - takenAt.getTime(), LONGEST_PUT_OFF_MS);
      await putOff(tx, check.id, [logId], new Date(now + wait));
    }
    await tx
      .update(liveResults)
      .set({ outcome: "unanswered", at: new Date(now) })
      .where(and(isWaiting(tx, check.id), lt(liveResults.takenAt, new Date(now - LONGEST_WAIT_MS))));
  });
}

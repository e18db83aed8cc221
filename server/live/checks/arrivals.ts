import { hash } from "node:crypto";
import { and, desc, eq, gt, inArray, isNull, type SQL } from "drizzle-orm";
import type { Db, Reader } from "../../db/types.ts";
import { selectLogs } from "../../logs/lists/selection.ts";
import { logTables } from "../../logs/tables.ts";
import { liveTables, type StoredLiveCheck } from "../tables.ts";

// PostgreSQL commits serial numbers in any order, but `storeLogs` takes a project's lock before it draws any.
// So one project's production logs appear in the order of their `seq`, and a position among them misses none.

const LOGS_AT_ONCE = 2000;

function inProduction(db: Reader, projectId: number): SQL | undefined {
  const { logs } = logTables(db);
  return and(eq(logs.projectId, projectId), isNull(logs.runId));
}

/** The position from which the newest `count` logs are still to come. */
export async function positionBefore(db: Reader, projectId: number, count: number): Promise<number> {
  const { logs } = logTables(db);
  const [log] = await db
    .select({ seq: logs.seq })
    .from(logs)
    .where(inProduction(db, projectId))
    .orderBy(desc(logs.seq))
    .limit(1)
    .offset(count);
  return log?.seq ?? 0;
}

/** The same for every check, so that a smaller sample lies within a larger one. */
export function isSampled(logId: string, share: number): boolean {
  return share === 1 || hash("sha256", logId, "buffer").readUInt32BE() / 2 ** 32 < share;
}

/** Those of these logs that the check's filter selects. */
export async function matching(db: Db, check: StoredLiveCheck, seqs: number[]): Promise<Set<number>> {
  if (!check.filter || seqs.length === 0) return new Set(seqs);
  const { logs } = logTables(db);
  const { where } = await selectLogs(db, check.projectId, { filter: check.filter });
  const rows = await db
    .select({ seq: logs.seq })
    .from(logs)
    .where(and(inArray(logs.seq, seqs), where));
  return new Set(rows.map(({ seq }) => seq));
}

/** Sets the next logs waiting for this check, and moves its position past them. Gives whether more follow. */
export async function takeArrivals(db: Db, check: StoredLiveCheck): Promise<boolean> {
  const { logs } = logTables(db);
  const { liveChecks, liveResults } = liveTables(db);
  const arrived = await db
    .select({ seq: logs.seq, id: logs.id, settlesAt: logs.settlesAt })
    .from(logs)
    .where(and(inProduction(db, check.projectId), gt(logs.seq, check.position)))
    .orderBy(logs.seq)
    .limit(LOGS_AT_ONCE);
  // SQLite gives out the numbers of the newest rows again once they are deleted, so the position follows them down.
  const position =
    arrived.at(-1)?.seq ?? Math.min(check.position, await positionBefore(db, check.projectId, 0));
  if (position === check.position) return false;

  const sampled = arrived.filter(({ id }) => isSampled(id, check.sample));
  const selected = await matching(
    db,
    check,
    sampled.map(({ seq }) => seq),
  );
  const now = new Date();
  // A trace may yet come to match, so it is asked again once it has settled.
  const rows = sampled
    .filter(({ seq, settlesAt }) => settlesAt || selected.has(seq))
    .map(({ id: logId, seq: logSeq }) => {
      return { checkId: check.id, logId, logSeq, outcome: "waiting" as const, takenAt: now, at: now };
    });
  await db.tx(async (tx) => {
    const moved = await tx
      .update(liveChecks)
      .set({ position })
      .where(and(eq(liveChecks.id, check.id), eq(liveChecks.position, check.position)))
      .returning({ id: liveChecks.id });
    if (moved.length > 0) await tx.insertMany(liveResults, rows, { skipConflicts: true });
  });
  return arrived.length === LOGS_AT_ONCE;
}

import { and, eq, inArray, lte } from "drizzle-orm";
import type { Db } from "../../db/types.ts";
import type { Job } from "../../jobs/types.ts";
import { updateLog } from "../../logs/ingest/store.ts";
import { logTables } from "../../logs/tables.ts";
import { joined, partOfLog, settlesAt, takeWaiting } from "./joining.ts";
import { traceTables } from "./tables.ts";
import { logOfTrace } from "./to-log.ts";

const TRACES_AT_ONCE = 500;

/** Gives whether more may be due. */
async function settleSome(db: Db, now: Date): Promise<boolean> {
  const { logs } = logTables(db);
  const { waitingSpans: waiting } = traceTables(db);
  const due = await db
    .select({ seq: waiting.seq, projectId: waiting.projectId, traceId: waiting.traceId, log: logs.settlesAt })
    .from(waiting)
    .leftJoin(logs, and(eq(logs.projectId, waiting.projectId), eq(logs.id, waiting.traceId)))
    .where(lte(waiting.dueAt, now))
    .limit(TRACES_AT_ONCE);
  const joining = new Map(
    due.filter(({ log }) => log).map((row) => [`${row.projectId} ${row.traceId}`, row]),
  );
  for (const { projectId, traceId } of joining.values()) {
    await db.tx(async (tx) => {
      await tx.lock(`logs ${projectId}`);
      const parts = await takeWaiting(tx, projectId, traceId);
      const known = parts.length > 0 ? await partOfLog(tx, projectId, traceId) : undefined;
      const trace = known && joined(traceId, known, parts, { count: 0 });
      const log = trace && logOfTrace(traceId, trace);
      if (log) await updateLog(tx, projectId, log, settlesAt(log));
    });
  }
  const dropped = due.filter(({ log }) => !log).map(({ seq }) => seq);
  // SQLite may have given the number of a row that has gone since to a new one.
  const isDropped = and(inArray(waiting.seq, dropped), lte(waiting.dueAt, now));
  if (dropped.length > 0) await db.tx(async (tx) => tx.delete(waiting).where(isDropped));
  return due.length === TRACES_AT_ONCE;
}

/** Puts the spans that are due into their logs, and drops those whose trace never earned one. */
async function settleSpans(db: Db, now: Date, signal?: AbortSignal): Promise<void> {
  let hasMore = true;
  while (hasMore && !signal?.aborted) hasMore = await settleSome(db, now);
}

export const waitingSpansJob: Job = {
  name: "waiting-spans",
  everySeconds: 2,
  work: (_, { db, signal }) => settleSpans(db, new Date(), signal),
};

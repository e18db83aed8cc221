import { LIMITS } from "../../shared/limits.ts";
import { batched } from "../db/batch.ts";
import { groupBy } from "../db/queries.ts";
import type { Db } from "../db/types.ts";
import { type AcceptedLog, bytesOf } from "../logs/ingest/accept.ts";
import { storeLogs } from "../logs/ingest/store.ts";

type Entry = { projectId: number; log: AcceptedLog };

const writers = new WeakMap<Db, (entry: Entry) => Promise<void>>();

/** Steps repeat the conversation, so they are what gives way in a log that is too large. */
function withinLimit(log: AcceptedLog): AcceptedLog {
  if (bytesOf(log) <= LIMITS.logBytes) return log;
  const note = "Left out, as the log would be too large.";
  return { ...log, steps: log.steps?.map((step) => ({ ...step, input: note, output: note })) };
}

/** Resolves once the log is committed. Exchanges that end together share a commit. */
export function storeServedLog(db: Db, projectId: number, log: AcceptedLog): Promise<void> {
  const write =
    writers.get(db) ??
    batched<Entry>(db, async (tx, entries) => {
      // In one order, so that two servers cannot each hold a lock that the other waits for.
      const byProject = [...groupBy(entries, (entry) => entry.projectId)].sort(([a], [b]) => a - b);
      for (const [id, own] of byProject)
        await storeLogs(
          tx,
          id,
          own.map((entry) => entry.log),
        );
    });
  writers.set(db, write);
  return write({ projectId, log: withinLimit(log) });
}

const underWay = new Set<Promise<unknown>>();

/** Has `servedLogsStored` wait for this exchange, which goes on to its log after its connection is gone. */
export function awaitedAtClose<Value>(exchange: Promise<Value>): Promise<Value> {
  underWay.add(exchange);
  return exchange.finally(() => underWay.delete(exchange));
}

export async function servedLogsStored(): Promise<void> {
  await Promise.allSettled(underWay);
}

import { and, eq, inArray, sql } from "drizzle-orm";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { chunksOf, sumOf } from "../../db/queries.ts";
import type { Db, Tx } from "../../db/types.ts";
import type { AcceptedLog } from "../../logs/ingest/accept.ts";
import { storeLogs, updateLog } from "../../logs/ingest/store.ts";
import { maskingOf } from "../../logs/masking/masking.ts";
import { logTables } from "../../logs/tables.ts";
import { ensureProject } from "../../projects/projects.ts";
import type { Arrival } from "./arrivals.ts";
import { fromNow, hasRoot, joined, partOfLog, settlesAt, takeWaiting, tooLarge } from "./joining.ts";
import { type Refusals, refuse } from "./spans.ts";
import { traceTables } from "./tables.ts";
import { logOfTrace } from "./to-log.ts";

/** A larger log is made again only once it can grow by a quarter, or time is up, which keeps the work linear. */
const SMALL_LOG_BYTES = MB / 4;
const WAIT_MS = { toJoinLog: 1000, forLlmSpan: 15 * 60_000 };

/** What is stored of a trace, without reading any of it. */
interface Stored {
  log?: { bytes: number; isTrace: boolean };
  waitingBytes?: number;
}

async function storedOf(tx: Tx, projectId: number, traceIds: string[]): Promise<Map<string, Stored>> {
  const { logs } = logTables(tx);
  const { waitingSpans: waiting } = traceTables(tx);
  const stored = new Map<string, Stored>();
  for (const ids of chunksOf(traceIds, 5000)) {
    const size = sql`octet_length(${logs.steps}) + coalesce(octet_length(${logs.metadata}), 0)`;
    const heads = await tx
      .select({ id: logs.id, settlesAt: logs.settlesAt, bytes: size.mapWith(Number) })
      .from(logs)
      .where(and(eq(logs.projectId, projectId), inArray(logs.id, ids)));
    for (const { id, settlesAt, bytes } of heads)
      stored.set(id, { log: { bytes, isTrace: settlesAt !== null } });
    const sums = await tx
      .select({ id: waiting.traceId, bytes: sumOf(waiting.bytes) })
      .from(waiting)
      .where(and(eq(waiting.projectId, projectId), inArray(waiting.traceId, ids)))
      .groupBy(waiting.traceId);
    for (const { id, bytes } of sums) stored.set(id, { ...stored.get(id), waitingBytes: bytes ?? 0 });
  }
  return stored;
}

/** How long these spans wait outside a log, if they do. Only those that are sure to fit can be promised a place. */
function waitOf(arrival: Arrival, { log, waitingBytes = 0 }: Stored): number | undefined {
  if (!log) return arrival.isWorthALog ? undefined : WAIT_MS.forLlmSpan;
  const added = waitingBytes + arrival.bytes;
  const canWait = log.bytes > SMALL_LOG_BYTES && added < log.bytes / 4 && log.bytes + added < LIMITS.logBytes;
  return canWait && !hasRoot(arrival.part) ? WAIT_MS.toJoinLog : undefined;
}

/** Stores spans, and resolves once they are on disk. Gives how many logs were new. */
export function storeTraces(
  db: Db,
  project: string,
  arrivals: Arrival[],
  refusals: Refusals,
  { mayWait = true } = {},
): Promise<number> {
  return db.tx(async (tx) => {
    const projectId = (await ensureProject(tx, project)).id;
    await tx.lock(`logs ${projectId}`);
    const traceIds = arrivals.map(({ traceId }) => traceId);
    const allStored = await storedOf(tx, projectId, traceIds);
    const { waitingSpans } = traceTables(tx);
    const waiting: (typeof waitingSpans.$inferInsert)[] = [];
    const fresh: AcceptedLog[] = [];
    for (const arrival of arrivals) {
      const { traceId, part, bytes } = arrival;
      const stored = allStored.get(traceId) ?? {};
      const wait = mayWait ? waitOf(arrival, stored) : undefined;
      if (stored.log && !stored.log.isTrace) {
        refuse(
          refusals,
          `The log ${traceId} did not come as a trace, so spans cannot join it.`,
          part.steps.length,
        );
      } else if (wait === undefined) {
        const known = stored.log && (await partOfLog(tx, projectId, traceId));
        const earlier = stored.waitingBytes ? await takeWaiting(tx, projectId, traceId) : [];
        const trace = joined(traceId, known, [...earlier, part], refusals);
        const log = trace && logOfTrace(traceId, trace);
        if (log && known) await updateLog(tx, projectId, log, settlesAt(log));
        else if (log) fresh.push(log);
      } else if ((stored.waitingBytes ?? 0) + bytes > LIMITS.logBytes) {
        refuse(refusals, tooLarge(traceId), part.steps.length);
      } else waiting.push({ projectId, traceId, dueAt: fromNow(wait), bytes, part });
    }
    const masking = waiting.length > 0 ? await maskingOf(tx, projectId) : undefined;
    for (const row of waiting) {
      const { steps, resources } = row.part;
      if (masking) row.part = { steps: masking.steps(steps), resources: masking.fields(resources) };
    }
    await tx.insertMany(waitingSpans, waiting);
    return storeLogs(tx, projectId, fresh, { settlesAt });
  });
}

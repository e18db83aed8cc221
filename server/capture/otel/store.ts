import { and, eq, inArray, lte, sql } from "drizzle-orm";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { chunksOf, sumOf } from "../../db/queries.ts";
import type { Db, Tx } from "../../db/types.ts";
import type { Job } from "../../jobs/types.ts";
import { type AcceptedLog, storeLogs, updateLog } from "../../logs/ingest.ts";
import { maskingOf } from "../../logs/masking/at-ingest.ts";
import { logTables } from "../../logs/tables.ts";
import { ensureProject } from "../../projects/projects.ts";
import { type Arrival, bytesOf } from "./arrivals.ts";
import { type Refusals, refuse } from "./spans.ts";
import { type TracePart, traceTables } from "./tables.ts";
import { logOfTrace, partInLog } from "./to-log.ts";

/** A larger log is made again only once it can grow by a quarter, or time is up, which keeps the work linear. */
const SMALL_LOG_BYTES = MB / 4;
const WAIT_MS = { toJoinLog: 1000, forLlmSpan: 15 * 60_000 };
/** A root span ends last, so only other services' next batches are still to come. Without one, anything may be. */
const SETTLES_MS = { withRoot: 15_000, withoutRoot: 120_000 };

const hasRoot = ({ steps = [] }: Partial<TracePart>): boolean =>
  steps.some(({ id, parentId }) => id && !parentId);
const fromNow = (ms: number): Date => new Date(Date.now() + ms);
const settlesAt = (log: AcceptedLog): Date => fromNow(SETTLES_MS[hasRoot(log) ? "withRoot" : "withoutRoot"]);
const tooLarge = (traceId: string): string =>
  `The trace ${traceId} is larger than the limit of ${LIMITS.logBytes / MB} MB for a log. The spans that fit are kept.`;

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

async function partOfLog(tx: Tx, projectId: number, traceId: string): Promise<TracePart | undefined> {
  const { logs } = logTables(tx);
  const [log] = await tx
    .select({ steps: logs.steps, metadata: logs.metadata })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), eq(logs.id, traceId)));
  return log && partInLog(log);
}

async function takeWaiting(tx: Tx, projectId: number, traceId: string): Promise<TracePart[]> {
  const { waitingSpans: waiting } = traceTables(tx);
  const rows = await tx
    .delete(waiting)
    .where(and(eq(waiting.projectId, projectId), eq(waiting.traceId, traceId)))
    .returning({ seq: waiting.seq, part: waiting.part });
  return rows.sort((a, b) => a.seq - b.seq).map(({ part }) => part);
}

/** The trace with the new spans that fit, or undefined where that adds nothing. The first span with an id stands. */
function joined(
  traceId: string,
  known: TracePart = { steps: [], resources: {} },
  parts: TracePart[],
  refusals: Refusals,
): TracePart | undefined {
  const steps = new Map(known.steps.map((step) => [step.id, step]));
  const resources = new Map(Object.entries(known.resources));
  let bytes = bytesOf(known);
  for (const part of parts) {
    const others = Object.entries(part.resources).filter(([service]) => !resources.has(service));
    let bytesOfOthers = bytesOf(others);
    for (const step of part.steps) {
      if (steps.has(step.id)) continue;
      const size = bytesOf(step) + bytesOfOthers;
      if (bytes + size > LIMITS.logBytes) {
        refuse(refusals, tooLarge(traceId));
        continue;
      }
      steps.set(step.id, step);
      for (const [service, resource] of others.splice(0)) resources.set(service, resource);
      bytes += size;
      bytesOfOthers = 0;
    }
  }
  if (steps.size === known.steps.length) return undefined;
  return { steps: [...steps.values()], resources: Object.fromEntries(resources) };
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
export async function settleSpans(db: Db, now: Date, signal?: AbortSignal): Promise<void> {
  let hasMore = true;
  while (hasMore && !signal?.aborted) hasMore = await settleSome(db, now);
}

export const waitingSpansJob: Job = {
  name: "waiting-spans",
  everySeconds: 2,
  work: (_, { db, signal }) => settleSpans(db, new Date(), signal),
};

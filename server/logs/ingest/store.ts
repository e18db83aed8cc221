import { and, eq, sql } from "drizzle-orm";
import { LOG_FIELDS } from "../../../shared/logs/log-batch.ts";
import type { Tx } from "../../db/types.ts";
import { answerKeyOf, hashOfOutput } from "../answers.ts";
import { noteFields } from "../fields.ts";
import { insertLogs, type NewLog, previewsOf } from "../logs.ts";
import { maskingOf } from "../masking/masking.ts";
import { apiScore } from "../scores.ts";
import { queueForIndex, queueNewLogs } from "../search/queue.ts";
import { logTables } from "../tables.ts";
import { usageOfSteps } from "../usage.ts";
import type { AcceptedLog } from "./accept.ts";
import { ensureOrigin, type Origin } from "./origin.ts";
import { countNewLogs } from "./volume.ts";

function rowOf(
  log: AcceptedLog,
  projectId: number,
  origin: Origin,
  arrivedAt: Date,
  settlesAt?: Date,
): NewLog {
  const { id, input = null, output = null, variables = {}, steps = [], error, latencyMs } = log;
  const others = Object.keys(log).filter((key) => !LOG_FIELDS.includes(key));
  const metadata =
    others.length > 0
      ? { ...Object.fromEntries(others.map((key) => [key, log[key]])), ...log.metadata }
      : (log.metadata ?? {});
  const ofSteps = usageOfSteps(steps);
  const { inputTokens, outputTokens } = log.usage ?? ofSteps;
  return {
    projectId,
    id,
    createdAt: log.createdAt ? new Date(log.createdAt) : arrivedAt,
    settlesAt,
    appId: origin.appId,
    appVersionId: origin.appVersionId,
    userId: log.userId,
    conversationId: log.conversationId,
    answerKey: error
      ? null
      : answerKeyOf({ input, variables, expected: null }, hashOfOutput({ output, steps })),
    cached: ofSteps.cached,
    inputTokens,
    outputTokens,
    cost: log.cost ?? ofSteps.cost,
    latencyMs,
    error: error || null,
    metadata: Object.keys(metadata).length > 0 ? metadata : null,
    input,
    output,
    variables,
    steps,
    scores: (log.scores ?? []).map(apiScore),
  };
}

async function knownIds(tx: Tx, projectId: number, ids: string[]): Promise<Set<string>> {
  const { logs } = logTables(tx);
  // As one parameter, the ids have no limit, and every batch shares a prepared statement.
  const isAmong =
    tx.dialect === "sqlite"
      ? sql`${logs.id} in (select value from json_each(${JSON.stringify(ids)}))`
      : sql`${logs.id} = any(${sql.param(ids)})`;
  const known = await tx
    .select({ id: logs.id })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), isAmong));
  return new Set(known.map(({ id }) => id));
}

/** With `updateLog`, the only writer of production logs. The first log with an id stands. Gives how many were new. */
export async function storeLogs(
  tx: Tx,
  projectId: number,
  logs: AcceptedLog[],
  { settlesAt }: { settlesAt?: (log: AcceptedLog) => Date } = {},
): Promise<number> {
  // It also makes a project's logs commit in the order of their `seq`, which live checks rely on.
  await tx.lock(`logs ${projectId}`);
  const taken = await knownIds(
    tx,
    projectId,
    logs.map(({ id }) => id),
  );
  const masking = await maskingOf(tx, projectId);
  const arrivedAt = new Date();
  const origins = new Map<string, Origin>();
  const rows: NewLog[] = [];
  for (const log of logs) {
    if (taken.has(log.id)) continue;
    taken.add(log.id);
    const key = `${log.app ?? ""}/${log.version ?? ""}`;
    const origin = origins.get(key) ?? (await ensureOrigin(tx, projectId, log));
    origins.set(key, origin);
    rows.push(rowOf(masking?.log(log) ?? log, projectId, origin, arrivedAt, settlesAt?.(log)));
  }
  await insertLogs(tx, rows);
  await countNewLogs(tx, projectId, rows.length);
  await noteFields(tx, projectId, rows);
  await queueNewLogs(tx, projectId, rows.length);
  return rows.length;
}

/** Replaces a log that comes in parts, and all that is derived from it. Its scores, reviews and feedback stay. */
export async function updateLog(tx: Tx, projectId: number, log: AcceptedLog, settlesAt: Date): Promise<void> {
  const { logs } = logTables(tx);
  await tx.lock(`logs ${projectId}`);
  const masked = (await maskingOf(tx, projectId))?.log(log) ?? log;
  const row = rowOf(masked, projectId, await ensureOrigin(tx, projectId, log), new Date());
  const { projectId: _, id, scores, userId = null, conversationId = null, latencyMs = null, ...rest } = row;
  await tx
    .update(logs)
    .set({ ...rest, userId, conversationId, latencyMs, ...previewsOf(row), settlesAt })
    .where(and(eq(logs.projectId, projectId), eq(logs.id, id)));
  await noteFields(tx, projectId, [row]);
  await queueForIndex(tx, projectId, [id]);
}

import { and, desc, eq, inArray, isNotNull } from "drizzle-orm";
import type { LogFields, LogSource } from "../../shared/logs/log-list.ts";
import type { Reader, Tx } from "../db/types.ts";
import { logTables } from "./tables.ts";

/** An app that uses ids as keys would otherwise make a column of each. */
const MOST_FIELDS = 500;
const LONGEST_NAME = 200;
const RUN_LOGS_SAMPLED = 2000;

export async function noteFields(
  tx: Tx,
  projectId: number,
  logs: { metadata?: Record<string, unknown> | null; scores: { name: string }[] }[],
): Promise<void> {
  const rowsOf = (kind: keyof LogFields, names: string[]) =>
    [...new Set(names)]
      .filter((name) => name.length <= LONGEST_NAME)
      .slice(0, MOST_FIELDS)
      .map((name) => ({ projectId, kind, name }));
  const keys = logs.flatMap(({ metadata }) => Object.keys(metadata ?? {}));
  const scores = logs.flatMap((log) => log.scores.map(({ name }) => name));
  await tx.insertMany(logTables(tx).logFields, [...rowsOf("metadata", keys), ...rowsOf("scores", scores)], {
    skipConflicts: true,
  });
}

async function productionFields(db: Reader, projectId: number, kind: keyof LogFields): Promise<string[]> {
  const { logFields } = logTables(db);
  const rows = await db
    .select({ name: logFields.name })
    .from(logFields)
    .where(and(eq(logFields.projectId, projectId), eq(logFields.kind, kind)))
    .orderBy(logFields.seq)
    .limit(MOST_FIELDS);
  return rows.map(({ name }) => name);
}

async function recentChecks(db: Reader, projectId: number): Promise<string[]> {
  const { logs, scores } = logTables(db);
  const recent = db
    .select({ id: logs.id })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), isNotNull(logs.runId)))
    .orderBy(desc(logs.seq))
    .limit(RUN_LOGS_SAMPLED);
  const rows = await db
    .selectDistinct({ name: scores.name })
    .from(scores)
    .where(and(eq(scores.projectId, projectId), inArray(scores.logId, recent), eq(scores.ofCase, false)))
    .limit(MOST_FIELDS);
  return rows.map(({ name }) => name).sort();
}

/** The metadata keys and score names of a project's logs, in the order in which they first came. */
export async function logFieldsOf(db: Reader, projectId: number, source: LogSource): Promise<LogFields> {
  if (source === "runs") return { metadata: [], scores: await recentChecks(db, projectId) };
  return {
    metadata: await productionFields(db, projectId, "metadata"),
    scores: await productionFields(db, projectId, "scores"),
  };
}

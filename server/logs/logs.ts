import { and, eq, inArray, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Score } from "../../shared/checks/score.ts";
import { attachmentNames } from "../../shared/datasets/attachment-types.ts";
import { UserError } from "../../shared/errors.ts";
import type { Log } from "../../shared/logs/log.ts";
import { previewOf } from "../../shared/messages.ts";
import { isBlank } from "../../shared/values.ts";
import { appTables } from "../apps/tables.ts";
import { groupBy } from "../db/queries.ts";
import type { Reader, Tx } from "../db/types.ts";
import { outputPreviewOf } from "./answers.ts";
import { logTables } from "./tables.ts";

type Tables = ReturnType<typeof logTables>;

export type NewLog = Omit<
  Tables["logs"]["$inferInsert"],
  "kept" | "inputPreview" | "outputPreview" | "truncated"
> & {
  output: unknown;
  scores: Score[];
};

export function scoreRow(
  log: Pick<NewLog, "projectId" | "id" | "createdAt">,
  score: Score,
): Tables["scores"]["$inferInsert"] {
  const {
    name,
    source,
    value,
    passed,
    reason,
    error = false,
    ofCase = false,
    informational = false,
    ...rest
  } = score;
  const { projectId, id: logId, createdAt } = log;
  const detail = Object.keys(rest).length > 0 ? rest : null;
  return {
    projectId,
    logId,
    createdAt,
    name,
    source,
    value,
    passed,
    reason,
    error,
    ofCase,
    informational,
    detail,
  };
}

export function previewsOf(
  log: NewLog,
): Record<"inputPreview" | "outputPreview", string> & { truncated: boolean } {
  const variables = Object.keys(log.variables ?? {}).length > 0 ? log.variables : undefined;
  const inputPreview = previewOf(log.input ?? attachmentNames(variables?.attachments) ?? variables);
  // In production, the tools that led to an answer are no part of it.
  const steps = log.runId || isBlank(log.output) ? log.steps : [];
  const { outputPreview, truncated } = outputPreviewOf({ output: log.output, steps });
  return { inputPreview, outputPreview, truncated };
}

/** It completes the entries in place, as a copy of each costs as much as checking it. */
export async function insertLogs(tx: Tx, entries: NewLog[]): Promise<void> {
  const { logs, scores } = logTables(tx);
  const rows = entries.map((log) => Object.assign(log, previewsOf(log), { kept: false }));
  await tx.insertMany(logs, rows);
  await tx.insertMany(
    scores,
    entries.flatMap((log) => log.scores.map((score) => scoreRow(log, score))),
  );
}

/** The scores of each of these logs, in the order in which they were given. */
export async function scoresOf(
  db: Reader,
  projectId: number,
  logIds: string[],
): Promise<Map<string, Score[]>> {
  const { scores } = logTables(db);
  const rows = await db
    .select()
    .from(scores)
    .where(and(eq(scores.projectId, projectId), inArray(scores.logId, logIds)))
    .orderBy(scores.seq);
  const scoreOf = ({ name, source, value, passed, reason, ...row }: (typeof rows)[number]): Score => ({
    name,
    source,
    value,
    passed,
    reason,
    ...(row.error && { error: true }),
    ...(row.ofCase && { ofCase: true }),
    ...(row.informational && { informational: true }),
    ...row.detail,
  });
  return new Map([...groupBy(rows, (row) => row.logId)].map(([logId, group]) => [logId, group.map(scoreOf)]));
}

export type StoredLog = Omit<Log, "review"> & { answerKey: string | null };

/** The text of a suite's `version`, or the one that a log gave. */
export function versionNameOf(definition: Record<string, unknown> | null): string | null {
  return typeof definition?.version === "string" ? definition.version : null;
}

async function wholeLogs(
  db: Reader,
  projectId: number,
  where: SQL | undefined,
): Promise<Map<number, StoredLog>> {
  const { logs } = logTables(db);
  const { apps, appVersions } = appTables(db);
  const rows = await db
    .select({ log: logs, app: apps.name, version: appVersions.number, definition: appVersions.definition })
    .from(logs)
    .leftJoin(appVersions, eq(appVersions.id, logs.appVersionId))
    .leftJoin(apps, eq(apps.id, sql`coalesce(${logs.appId}, ${appVersions.appId})`))
    .where(where);
  const ids = rows.map(({ log }) => log.id);
  const scores = await scoresOf(db, projectId, ids);
  const logOf = ({ log, app, version, definition }: (typeof rows)[number]): StoredLog => {
    const { id, runId, input, variables, output, error, steps, cost, latencyMs, cached, answerKey } = log;
    return {
      id,
      createdAt: log.createdAt.toISOString(),
      runId,
      app,
      version,
      versionName: versionNameOf(definition),
      userId: log.userId,
      conversationId: log.conversationId,
      metadata: log.metadata ?? {},
      input,
      variables,
      output,
      error,
      steps,
      usage: { inputTokens: log.inputTokens, outputTokens: log.outputTokens },
      cost,
      latencyMs,
      cached,
      scores: scores.get(id) ?? [],
      answerKey,
    };
  };
  return new Map(rows.map((row) => [row.log.seq, logOf(row)]));
}

export async function getLog(db: Reader, projectId: number, id: string): Promise<StoredLog> {
  const { logs } = logTables(db);
  const [log] = (
    await wholeLogs(db, projectId, and(eq(logs.projectId, projectId), eq(logs.id, id)))
  ).values();
  if (!log) throw new UserError(`There is no log "${id}" in this project.`, "not_found");
  return log;
}

/** The project's logs with these values of `seq`, in that order. */
export async function logsAt(db: Reader, projectId: number, seqs: number[]): Promise<StoredLog[]> {
  const found = await wholeLogs(db, projectId, inArray(logTables(db).logs.seq, seqs));
  return seqs.flatMap((seq) => found.get(seq) ?? []);
}

/**
 * The only way in which logs are deleted: with a run, by retention or by an erasure. Their scores go too. Those that
 * are kept stay, unless `evenKept`.
 */
export async function deleteLogs(
  tx: Tx,
  projectId: number,
  ids: SQLWrapper | string[],
  { evenKept = false } = {},
): Promise<void> {
  const { logs, scores } = logTables(tx);
  const goes = and(
    eq(logs.projectId, projectId),
    inArray(logs.id, ids),
    evenKept ? undefined : not(logs.kept),
  );
  const going = tx.select({ id: logs.id }).from(logs).where(goes);
  await tx.delete(scores).where(and(eq(scores.projectId, projectId), inArray(scores.logId, going)));
  await tx.delete(logs).where(goes);
}

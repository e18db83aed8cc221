import { sql } from "drizzle-orm";
import type { Score } from "../../shared/checks/score.ts";
import type { LogView } from "../../shared/logs/log-list.ts";
import type { Step } from "../../shared/logs/step.ts";
import { defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";

/** The fields of a score that no query filters or sums by. */
export type ScoreDetail = Omit<Score, "name" | "source" | "value" | "passed" | "reason">;

export const logTables = defineTables((kit) => ({
  logs: kit.table(
    "logs",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      id: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      /**
       * Null for a log that came whole. A trace comes in parts: each puts this off, and until then more is
       * expected, so nothing should judge it yet.
       */
      settlesAt: kit.date(),
      /** Not a foreign key: a log that is kept outlives its run. */
      runId: kit.text(),
      runNumber: kit.int(),
      appVersionId: kit.int(),
      /** Only in production, where a log may name its app and no version. */
      appId: kit.int(),
      userId: kit.text(),
      conversationId: kit.text(),
      /** Equal for logs that share their reviews. Null where there is no answer. */
      answerKey: kit.text(),
      /** Something refers to this log, such as a review, so it is not deleted with its run. */
      kept: kit.bool().notNull(),
      cached: kit.bool().notNull(),
      inputTokens: kit.int(),
      outputTokens: kit.int(),
      cost: kit.real(),
      latencyMs: kit.real(),
      error: kit.text(),
      inputPreview: kit.text().notNull(),
      outputPreview: kit.text().notNull(),
      truncated: kit.bool().notNull(),
      // Last, as SQLite reads through a long value to reach the columns after it.
      metadata: kit.json().$type<Record<string, unknown>>(),
      output: kit.json(),
      input: kit.json(),
      variables: kit.json().$type<Record<string, unknown>>().notNull(),
      steps: kit.json().$type<Step[]>().notNull(),
    },
    (table) => [
      kit.uniqueIndex("logs_id").on(table.projectId, table.id),
      // Partial, so that a run's results do not pay for them. A query must say `run_id is null` to use the first.
      kit
        .index("logs_production")
        .on(table.projectId, table.createdAt, table.seq, table.appVersionId)
        .where(sql`run_id is null`),
      kit.index("logs_arrival").on(table.projectId, table.seq).where(sql`run_id is null`),
    ],
  ),

  /** From checks and from the API. People's verdicts are in the review tables. */
  scores: kit.table(
    "scores",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      logId: kit.text().notNull(),
      name: kit.text().notNull(),
      source: kit.text().$type<Score["source"]>().notNull(),
      value: kit.real(),
      passed: kit.bool(),
      error: kit.bool().notNull(),
      ofCase: kit.bool().notNull(),
      informational: kit.bool().notNull(),
      createdAt: kit.date().notNull(),
      reason: kit.text(),
      detail: kit.json().$type<ScoreDetail>(),
    },
    (table) => [kit.index("scores_log").on(table.projectId, table.logId)],
  ),

  /** The metadata keys and score names that a project's production logs have had. */
  logFields: kit.table(
    "log_fields",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      kind: kit.text().$type<"metadata" | "scores">().notNull(),
      name: kit.text().notNull(),
    },
    (table) => [kit.uniqueIndex("log_fields_name").on(table.projectId, table.kind, table.name)],
  ),

  /**
   * How many production logs a version has in a quarter of an hour, of which every time zone's days are made.
   * `storeLogs` adds to it, and triggers in its migration follow changes and deletions, whoever makes them.
   * On SQLite its migration adds WITHOUT ROWID.
   */
  logVolume: kit.table(
    "log_volume",
    {
      projectId: projectColumn(kit),
      startsAt: kit.date().notNull(),
      /** Zero for none. */
      appVersionId: kit.int().notNull(),
      logs: kit.int().notNull(),
      /** None of these logs has a `seq` outside the two. */
      firstSeq: kit.int().notNull(),
      lastSeq: kit.int().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.startsAt, table.appVersionId] })],
  ),

  /**
   * Production logs whose words and facts are not yet in `log_words`. Drizzle cannot describe that table, so its migration
   * does, along with the trigger that clears it on SQLite. A migration that rebuilds `logs` must restore its triggers.
   */
  unindexedLogs: kit.table("unindexed_logs", {
    seq: kit.serial(),
    projectId: projectColumn(kit),
    logId: kit.text().notNull(),
  }),

  logViews: kit.table(
    "log_views",
    {
      projectId: projectColumn(kit),
      name: kit.text().notNull(),
      view: kit.json().$type<LogView>().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.name] })],
  ),
}));

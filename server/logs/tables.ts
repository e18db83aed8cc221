import type { Score } from "../../shared/score.ts";
import type { Step } from "../../shared/step.ts";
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
      /** Not a foreign key: a log that is kept outlives its run. */
      runId: kit.text(),
      runNumber: kit.int(),
      appVersionId: kit.int(),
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
      output: kit.json(),
      input: kit.json(),
      variables: kit.json().$type<Record<string, unknown>>().notNull(),
      steps: kit.json().$type<Step[]>().notNull(),
    },
    (table) => [kit.uniqueIndex("logs_id").on(table.projectId, table.id)],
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
}));

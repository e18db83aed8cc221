import { and, eq, isNull, not } from "drizzle-orm";
import { z } from "zod";
import type { Score } from "../../../shared/checks/score.ts";
import type { ResultStatus } from "../../../shared/runs/run.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { HASH_LENGTH, hashesOfChecks } from "./check-changes.ts";

/** What each check made of one answer, by name. "error": the app gave no answer. */
const answerSchema = z.union(
  [z.literal("error"), z.record(z.string(), z.enum(["passed", "failed", "error"]))],
  'expected "error", or passed, failed or error for each check',
);
export type Answer = z.infer<typeof answerSchema>;

/**
 * All that a comparison needs of a run, and no text of its cases or answers. Verdicts are kept check by check,
 * so that runs of two stages can be compared on the checks that they share.
 */
export const snapshotSchema = z.object({
  tags: z.array(z.string()),
  /** A hash of each of the suite's checks, by name. */
  checks: z.record(z.string(), z.string()),
  cases: z.array(z.object({ id: z.string(), hash: z.string(), answers: z.array(answerSchema) })),
});
export type Snapshot = z.infer<typeof snapshotSchema>;
export type SnapshotCase = Snapshot["cases"][number];

export function answerOf(
  hasAnswer: boolean,
  scores: Pick<Score, "name" | "passed" | "informational">[],
): Answer {
  if (!hasAnswer) return "error";
  return Object.fromEntries(
    scores
      .filter(({ informational }) => !informational)
      .map(({ name, passed }) => [name, passed === null ? "error" : passed ? "passed" : "failed"]),
  );
}

/** The result's status, by all of its checks or by those for which `counts` holds. */
export function statusOfAnswer(answer: Answer, counts: (check: string) => boolean): ResultStatus {
  if (answer === "error") return "error";
  const verdicts = Object.entries(answer).flatMap(([name, verdict]) => (counts(name) ? verdict : []));
  return (["error", "failed", "passed"] as const).find((status) => verdicts.includes(status)) ?? "unscored";
}

export async function snapshotOf(db: Reader, run: StoredRun): Promise<Snapshot> {
  const { results } = runTables(db);
  const { scores } = logTables(db);
  const { caseRevisions } = datasetTables(db);
  const isOfRun = eq(results.runId, run.id);
  const scored = await db
    .select({ logId: scores.logId, name: scores.name, passed: scores.passed })
    .from(results)
    .innerJoin(scores, and(eq(scores.projectId, run.projectId), eq(scores.logId, results.logId)))
    .where(and(isOfRun, eq(scores.source, "check"), not(scores.informational)))
    .orderBy(scores.seq);
  const scoresOf = groupBy(scored, ({ logId }) => logId);
  const rows = await db
    .select({
      id: results.caseId,
      hash: caseRevisions.hash,
      logId: results.logId,
      hasFailed: isNull(results.answerKey).mapWith(Boolean),
    })
    .from(results)
    .innerJoin(caseRevisions, eq(caseRevisions.seq, results.revision))
    .where(isOfRun)
    .orderBy(results.position, results.repeat);
  const deciding = run.checks.filter(({ definition }) => !definition.informational);
  return {
    tags: run.settings.tags ?? [],
    checks: hashesOfChecks(deciding),
    cases: [...groupBy(rows, ({ id }) => id)].map(([id, repeats]) => ({
      id,
      hash: repeats[0]?.hash.slice(0, HASH_LENGTH) ?? "",
      answers: repeats.map(({ logId, hasFailed }) => answerOf(!hasFailed, scoresOf.get(logId) ?? [])),
    })),
  };
}

import { and, countDistinct, eq, inArray, isNotNull, not, type SQL } from "drizzle-orm";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { type Matching, matchOutcomes, type Pair } from "./matching.ts";
import { type Outcomes, outcomesOf } from "./outcomes.ts";
import { pairUp } from "./pairing.ts";
import { snapshotOf } from "./snapshot.ts";

function isOneStage([base, next]: Pair<StoredRun>): boolean {
  return String(base.settings.tags) === String(next.settings.tags);
}

/** For runs that different tags selected: a matching on the cases and checks that both ran. */
export async function acrossStages(
  db: Reader,
  [base, next]: Pair<StoredRun>,
  by: Measure,
): Promise<{ matching: Matching; warnings: string[] } | undefined> {
  if (isOneStage([base, next])) return undefined;
  const pairing = pairUp(await snapshotOf(db, base), await snapshotOf(db, next));
  const narrowed = (whole: Outcomes, common: Outcomes): Outcomes =>
    new Map(
      [...whole]
        .filter(([id]) => common.has(id))
        .map(([id, outcome]) => [id, { ...outcome, ...(by === "checks" && common.get(id)) }]),
    );
  return {
    matching: matchOutcomes(
      narrowed(await outcomesOf(db, base, by), pairing.before),
      narrowed(await outcomesOf(db, next, by), pairing.after),
    ),
    warnings: pairing.warnings,
  };
}

/** The same as conditions on `results`, so that the grid's filters agree with the comparison above them. */
export function conditionsAcrossStages(
  db: Reader,
  runs: Pair<StoredRun>,
  by: Measure,
): Record<"isPass" | "isScored", SQL> | undefined {
  if (by !== "checks" || isOneStage(runs)) return undefined;
  const { results } = runTables(db);
  const { scores } = logTables(db);
  const [base, next] = runs;
  const isOfResult = and(eq(scores.projectId, base.projectId), eq(scores.logId, results.logId));
  const counts = and(
    inArray(results.runId, [base.id, next.id]),
    eq(scores.source, "check"),
    not(scores.informational),
  );
  const inBoth = db
    .select({ caseId: results.caseId, name: scores.name })
    .from(results)
    .innerJoin(scores, isOfResult)
    .where(counts)
    .groupBy(results.caseId, scores.name)
    .having(eq(countDistinct(results.runId), 2))
    .as("in_both");
  const hasScore = (condition?: SQL): SQL =>
    inArray(
      results.logId,
      db
        .select({ id: scores.logId })
        .from(results)
        .innerJoin(scores, isOfResult)
        .innerJoin(inBoth, and(eq(inBoth.caseId, results.caseId), eq(inBoth.name, scores.name)))
        .where(and(counts, isNotNull(results.answerKey), condition)),
    );
  const isScored = and(hasScore(), not(hasScore(eq(scores.error, true)))) as SQL;
  return { isScored, isPass: and(isScored, not(hasScore(not(scores.passed)))) as SQL };
}

import { eq, inArray, isNull, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import { isSelected } from "../../datasets/cases.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { countWhere } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { verdictOf } from "../../review/standing.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";

/** How one case fared in one run, over its repeats. */
export interface Outcome {
  /** How many passed, or the sum of graded scores. */
  passed: number;
  /** Passes and failures. Errors are counted apart. */
  scored: number;
  errors: number;
}

export interface CaseOutcome extends Outcome {
  /** Of the case's content. */
  hash: string;
  tags?: string[];
  /** Means over the answers. */
  cost?: number | null;
  latencyMs?: number | null;
}

/** By case id. It has every case that the run covers, whether or not its results have arrived. */
export type Outcomes = Map<string, CaseOutcome>;

/** Conditions on `results`. An error is neither a pass nor scored. */
export function conditionsOfMeasure(
  db: Reader,
  projectId: number,
  by: Measure,
): Record<"isPass" | "isScored" | "isError", SQL> {
  const { results } = runTables(db);
  if (by === "checks") {
    return {
      isPass: eq(results.status, "passed"),
      isScored: inArray(results.status, ["passed", "failed"]),
      isError: eq(results.status, "error"),
    };
  }
  // A check that could not answer keeps no reviewer from judging the answer.
  const isError = isNull(results.answerKey);
  const verdict = sql`(case when ${not(isError)} then ${verdictOf(db, projectId, results)} end)`;
  return { isPass: eq(verdict, "up"), isScored: inArray(verdict, ["up", "down"]), isError };
}

export async function outcomesOf(db: Reader, run: StoredRun, by: Measure): Promise<Outcomes> {
  const { results } = runTables(db);
  const { caseRevisions } = datasetTables(db);
  const { isPass, isScored, isError } = conditionsOfMeasure(db, run.projectId, by);
  const mean = (column: SQLWrapper): SQL<number | null> => sql`avg(${column})`.mapWith(Number);
  const rows = await db
    .select({
      id: results.caseId,
      passed: countWhere(isPass),
      scored: countWhere(isScored),
      errors: countWhere(isError),
      cost: mean(results.cost),
      latencyMs: mean(results.latencyMs),
    })
    .from(results)
    .where(eq(results.runId, run.id))
    .groupBy(results.caseId);
  const arrived = new Map(rows.map((row) => [row.id, row]));
  const cases = await db
    .select({ id: caseRevisions.caseId, hash: caseRevisions.hash, tags: caseRevisions.tags })
    .from(caseRevisions)
    .where(isSelected(db, run));
  return new Map(
    cases.map(({ id, hash, tags }) => {
      const { passed = 0, scored = 0, errors = 0, cost, latencyMs } = arrived.get(id) ?? {};
      return [id, { hash, tags, passed, scored, errors, cost, latencyMs }];
    }),
  );
}

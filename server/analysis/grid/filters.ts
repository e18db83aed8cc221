import {
  and,
  countDistinct,
  eq,
  exists,
  gt,
  inArray,
  isNotNull,
  isNull,
  lt,
  ne,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import { type GridCounts, type GridFilter, gridFilterSchema } from "../../../shared/analysis/grid.ts";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { isSelected } from "../../datasets/cases.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { countWhere, holdsText, jsonHoldsText } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { verdictOf } from "../../review/standing.ts";
import { getRun } from "../../runs/runs.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { defaultMeasure } from "../comparison/compare-runs.ts";
import { conditionsOfMeasure } from "../comparison/outcomes.ts";
import { conditionsAcrossStages } from "../comparison/stages.ts";

/** Runs of one dataset, side by side. */
export interface LineUp {
  projectId: number;
  datasetId: number;
  runs: StoredRun[];
  /** The two of them between which a case counts as regressed or fixed. */
  compared?: { base: StoredRun; next: StoredRun; by: Measure };
}

/** Without `compare`, the last run is compared with the one before it. */
export async function lineUp(
  db: Reader,
  projectId: number,
  ids: string[],
  { compare, by }: { compare?: string[]; by?: Measure } = {},
): Promise<LineUp> {
  if (ids.length > LIMITS.runsInGrid)
    throw new UserError(`At most ${LIMITS.runsInGrid} runs can be lined up.`);
  const runs = await Promise.all([...new Set(ids)].map((id) => getRun(db, projectId, id)));
  const datasetId = runs[0]?.datasetId;
  if (datasetId === undefined || runs.some((run) => run.datasetId !== datasetId)) {
    throw new UserError("Only runs of the same dataset can be lined up. Choose one or more of them.");
  }
  const [base, next] = compare
    ? compare.map((id) => runs.find((run) => run.id === id || String(run.number) === id))
    : runs.slice(-2);
  if (compare && !(base && next)) throw new UserError('"compare" must name two of the runs: base, then new.');
  const compared = base && next && { base, next, by: by ?? (await defaultMeasure(db, [base, next])) };
  return { projectId, datasetId, runs, compared };
}

function isResultOf(db: Reader, { runs }: LineUp): SQL {
  return inArray(
    runTables(db).results.runId,
    runs.map(({ id }) => id),
  );
}

/** Above 0 where a case's share of passes has risen between the compared runs, and 0 unless both scored it. */
function gainOf(db: Reader, { projectId, compared }: LineUp): SQL {
  if (!compared) return sql`(0 * count(*))`;
  const { base, next, by } = compared;
  const { isPass, isScored } =
    conditionsAcrossStages(db, [base, next], by) ?? conditionsOfMeasure(db, projectId, by);
  const countIn = (run: StoredRun, condition: SQL): SQL =>
    countWhere(and(eq(runTables(db).results.runId, run.id), condition));
  return sql`(${countIn(next, isPass)} * ${countIn(base, isScored)} - ${countIn(base, isPass)} * ${countIn(next, isScored)})`;
}

/** For each filter, what must hold of a case's results taken together. */
function conditionsOf(db: Reader, grid: LineUp): Record<Exclude<GridFilter, "all">, SQL> {
  const { results } = runTables(db);
  const verdict = verdictOf(db, grid.projectId, results);
  const any = (condition: SQL | undefined): SQL => gt(countWhere(condition), 0);
  const isFlakyIn = (run: StoredRun): SQL | undefined =>
    and(
      any(and(eq(results.runId, run.id), eq(results.status, "passed"))),
      any(and(eq(results.runId, run.id), inArray(results.status, ["failed", "error"]))),
    );
  const { compared } = grid;
  const isCompared = isResultOf(db, compared ? { ...grid, runs: [compared.base, compared.next] } : grid);
  return {
    passed: eq(countWhere(ne(results.status, "passed")), 0),
    failed: any(eq(results.status, "failed")),
    errors: any(eq(results.status, "error")),
    regressed: lt(gainOf(db, grid), 0),
    fixed: gt(gainOf(db, grid), 0),
    changed: gt(countDistinct(sql`case when ${isCompared} then ${results.outputHash} end`), 1),
    flaky: or(...grid.runs.filter(({ repeats }) => repeats > 1).map(isFlakyIn)) ?? sql`false`,
    unreviewed: any(and(isNotNull(results.answerKey), isNull(verdict))),
    approved: any(eq(verdict, "up")),
    rejected: any(eq(verdict, "down")),
    disputed: any(eq(verdict, "disputed")),
  };
}

/** The condition on `cases` that keeps those that any of the runs covers and, with `q`, that hold that text. */
export function isInGrid(db: Reader, grid: LineUp, q: string | undefined): SQL | undefined {
  const { cases, caseRevisions } = datasetTables(db);
  const { results } = runTables(db);
  const { logs } = logTables(db);
  const hasRevision = (condition?: SQL): SQL =>
    exists(
      db
        .select({ seq: caseRevisions.seq })
        .from(caseRevisions)
        .where(
          and(
            eq(caseRevisions.datasetId, grid.datasetId),
            eq(caseRevisions.caseId, cases.id),
            or(...grid.runs.map((run) => isSelected(db, run))),
            condition,
          ),
        ),
    );
  const isCovered = and(eq(cases.datasetId, grid.datasetId), hasRevision());
  if (!q) return isCovered;

  // Keys of the stored JSON, such as "input", must not match, so each part is searched on its own.
  const inCase = or(
    holdsText(db, caseRevisions.inputPreview, q),
    holdsText(db, caseRevisions.expectedPreview, q),
    jsonHoldsText(db, caseRevisions.tags, q),
  );
  const inLog = db
    .select({ id: logs.id })
    .from(results)
    .innerJoin(logs, and(eq(logs.projectId, grid.projectId), eq(logs.id, results.logId)))
    .where(
      and(
        isResultOf(db, grid),
        eq(results.caseId, cases.id),
        or(
          holdsText(db, logs.outputPreview, q),
          holdsText(db, results.reason, q),
          and(logs.truncated, jsonHoldsText(db, logs.output, q)),
          jsonHoldsText(db, logs.input, q),
        ),
      ),
    );
  return and(isCovered, or(eq(cases.id, q), hasRevision(inCase), exists(inLog)));
}

/** The condition on `cases` that a filter stands for. */
export function fitsFilter(db: Reader, grid: LineUp, filter: GridFilter): SQL | undefined {
  if (filter === "all") return undefined;
  const { results } = runTables(db);
  return exists(
    db
      .select({ id: results.caseId })
      .from(results)
      .where(and(isResultOf(db, grid), eq(results.caseId, datasetTables(db).cases.id)))
      .groupBy(results.caseId)
      .having(conditionsOf(db, grid)[filter]),
  );
}

export async function countGrid(db: Reader, grid: LineUp, q: string | undefined): Promise<GridCounts> {
  const { cases } = datasetTables(db);
  const { results } = runTables(db);
  const flags = Object.entries(conditionsOf(db, grid)).map(([filter, fits]) => [
    filter,
    sql`${fits}`.as(filter),
  ]);
  const perCase = db
    .select({ ...Object.fromEntries(flags), answered: gt(countDistinct(results.runId), 0).as("answered") })
    .from(cases)
    .leftJoin(results, and(isResultOf(db, grid), eq(results.caseId, cases.id)))
    .where(isInGrid(db, grid, q))
    .groupBy(cases.id)
    .as("per_case");
  const counts = gridFilterSchema.options.map((filter) => {
    const fits = filter === "all" ? undefined : and(sql.raw("answered"), sql`${sql.identifier(filter)}`);
    return [filter, countWhere(fits)] as const;
  });
  return only(await db.select(Object.fromEntries(counts)).from(perCase)) as GridCounts;
}

import { and, count, eq, isNotNull, isNull, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { CASE_CHECKS, type CheckTotal, type RunDetail } from "../../../shared/runs/run.ts";
import { rateOf } from "../../../shared/statistics/rate.ts";
import { countWhere, groupBy, sumOf } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { runTables } from "../../runs/tables.ts";
import { checkResults } from "./check-results.ts";

/** Cases that fared alike under a check are one row. The cases' own checks go by the name `null`. */
function tally(db: Reader, projectId: number, runId: string, within?: SQL) {
  const { results } = runTables(db);
  const isAnswer = and(eq(results.runId, runId), within, isNotNull(results.answerKey));
  const perResult = checkResults(db, projectId, isAnswer);
  const isScored = eq(perResult.faults, 0);
  const perCase = db
    .select({
      name: perResult.name,
      passed: countWhere(and(isScored, eq(perResult.failures, 0))).as("passed"),
      scored: countWhere(isScored).as("scored"),
      errors: countWhere(not(isScored)).as("errors"),
      value: sumOf(sql`case when ${isScored} then ${perResult.value} end`).as("sum_value"),
    })
    .from(perResult)
    .groupBy(perResult.caseId, sql`${perResult.name}`)
    .as("per_case");
  const each = (column: SQLWrapper) => sql`${column}`.mapWith(Number);
  const alike = { passed: each(perCase.passed), scored: each(perCase.scored), errors: each(perCase.errors) };
  return db
    .select({ name: perCase.name, cases: count(), ...alike, value: sumOf(perCase.value) })
    .from(perCase)
    .groupBy(sql`${perCase.name}`, ...Object.values(alike));
}

type NamedTally = Awaited<ReturnType<typeof tally>>[number];
type Tally = Omit<NamedTally, "name">;

/**
 * The same, several times as fast, for a run without repeats: each of the suite's checks then scores a case once.
 * Undefined where cases have checks of their own, which must be taken together.
 */
async function tallyScores(
  db: Reader,
  projectId: number,
  runId: string,
  within?: SQL,
): Promise<NamedTally[] | undefined> {
  const { results } = runTables(db);
  const { scores } = logTables(db);
  const { ofCase, passed, error } = scores;
  const name = sql<string | null>`case when ${ofCase} then null else ${scores.name} end`;
  const rows = await db
    .select({ name, passed, error, cases: count(), value: sumOf(scores.value) })
    .from(results)
    // SQLite keeps the order of a cross join. The other way round, it would read the run once for each score.
    .crossJoin(scores)
    .where(
      and(
        and(eq(results.runId, runId), within, isNotNull(results.answerKey)),
        and(eq(scores.projectId, projectId), eq(scores.logId, results.logId), eq(scores.source, "check")),
      ),
    )
    .groupBy(name, passed, error);
  if (rows.some((row) => row.name === null)) return undefined;
  return rows.map((row) =>
    row.error
      ? { ...row, passed: 0, scored: 0, errors: 1, value: null }
      : { ...row, passed: Number(row.passed !== false), scored: 1, errors: 0 },
  );
}

/** Where the app gave no answer. These count against every check, so that an outage cannot raise a rate. */
async function unanswered(db: Reader, runId: string, within?: SQL): Promise<Tally[]> {
  const { results } = runTables(db);
  const rows = await db
    .select({ errors: count() })
    .from(results)
    .where(and(eq(results.runId, runId), within, isNull(results.answerKey)))
    .groupBy(results.caseId);
  return rows.map(({ errors }) => ({ cases: 1, passed: 0, scored: 0, errors, value: null }));
}

function totalFrom(tallies: Tally[], arrived: number): Omit<CheckTotal, "name" | "ofCase" | "informational"> {
  const all = (field: "passed" | "scored" | "errors"): number =>
    tallies.reduce((total, one) => total + one.cases * one[field], 0);
  const [passed, scored, errors] = [all("passed"), all("scored"), all("errors")];
  const rate = rateOf(tallies.map((one) => ({ ...one, scored: one.scored + one.errors })));
  return {
    passed,
    failed: scored - passed,
    errors,
    // Results may have arrived since they were counted.
    skipped: Math.max(0, arrived - scored - errors),
    passRate: rate?.rate ?? null,
    interval: rate?.interval ?? null,
    mean: scored > 0 ? tallies.reduce((total, { value }) => total + (value ?? 0), 0) / scored : null,
  };
}

export async function checkTotalsOf(
  db: Reader,
  projectId: number,
  run: Pick<RunDetail, "id" | "checks" | "repeats" | "total" | "remaining" | "errors">,
  within?: SQL,
): Promise<CheckTotal[]> {
  const direct = run.repeats === 1 ? await tallyScores(db, projectId, run.id, within) : undefined;
  const tallies = groupBy(direct ?? (await tally(db, projectId, run.id, within)), ({ name }) => name);
  const missed = run.errors > 0 ? await unanswered(db, run.id, within) : [];
  const totalOf = (name: string | null) =>
    totalFrom([...(tallies.get(name) ?? []), ...missed], run.total - run.remaining);
  return [
    ...run.checks.map(({ name, definition }) => ({
      name,
      ofCase: false,
      informational: definition.informational === true,
      ...totalOf(name),
    })),
    ...(tallies.has(null)
      ? [{ name: CASE_CHECKS, ofCase: true, informational: false, ...totalOf(null) }]
      : []),
  ];
}

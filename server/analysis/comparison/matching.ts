import { and, count, eq, inArray, not, or, type SQL, sql } from "drizzle-orm";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import { isSelected } from "../../datasets/cases.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { countWhere, groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { checkResults } from "../runs/check-results.ts";
import { type CaseOutcome, conditionsOfMeasure, type Outcome, type Outcomes } from "./outcomes.ts";

export type Pair<Side> = [base: Side, next: Side];

/** Cases that fared alike in both runs are one of these, so that runs of any size come to a handful. */
export interface Alike<Side = Outcome> {
  base: Side;
  next: Side;
  cases: number;
}

export type SharedCases = Alike<Omit<CaseOutcome, "hash" | "tags">> & { edited: boolean; tags: string[] };

/** Two runs, case for case. */
export interface Matching {
  shared: SharedCases[];
  added: number;
  removed: number;
}

export function countCases(groups: { cases: number }[]): number {
  return groups.reduce((total, { cases }) => total + cases, 0);
}

/** For outcomes that are in memory already, such as those of a baseline file. */
export function matchOutcomes(before: Outcomes, after: Outcomes): Matching {
  const shared = [...after].flatMap(([id, next]) => {
    const base = before.get(id);
    return base ? { base, next, cases: 1, edited: base.hash !== next.hash, tags: next.tags ?? [] } : [];
  });
  return { shared, added: after.size - shared.length, removed: before.size - shared.length };
}

/** One of the columns that `named` makes. */
const column = (name: string): SQL<number> => sql`${sql.identifier(name)}`.mapWith(Number);

function outcomeColumns(side: string): Record<keyof Outcome, SQL<number>> {
  return {
    passed: column(`${side}_passed`),
    scored: column(`${side}_scored`),
    errors: column(`${side}_errors`),
  };
}

/** The fields under the names `base_…` or `next_…`. */
function named(side: string, fields: Record<string, SQL>): Record<string, SQL.Aliased> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [`${side}_${name}`, value.as(`${side}_${name}`)]),
  );
}

/** It covers every case of either run, whether or not its results have arrived. */
export async function matchRuns(db: Reader, [base, next]: Pair<StoredRun>, by: Measure): Promise<Matching> {
  const { results } = runTables(db);
  const { caseRevisions } = datasetTables(db);
  const { caseId, datasetId, hash, tags } = caseRevisions;
  const { isPass, isScored, isError } = conditionsOfMeasure(db, base.projectId, by);
  function fieldsOf(run: StoredRun): Record<string, SQL> {
    const isOfRun = eq(results.runId, run.id);
    return {
      has: sql`max(case when ${isSelected(db, run)} then 1 else 0 end)`,
      passed: countWhere(and(isOfRun, isPass)),
      scored: countWhere(and(isOfRun, isScored)),
      errors: countWhere(and(isOfRun, isError)),
      cost: sql`avg(${results.cost}) filter (where ${isOfRun})`,
      latency: sql`avg(${results.latencyMs}) filter (where ${isOfRun})`,
    };
  }
  const isOfRevision = or(...[base, next].map((run) => and(eq(results.runId, run.id), isSelected(db, run))));
  const perCase = db
    .select({
      ...named("base", fieldsOf(base)),
      ...named("next", fieldsOf(next)),
      edited: sql`min(${hash}) <> max(${hash})`.as("edited"),
      tags: sql`max(${tags}) filter (where ${isSelected(db, next)})`.as("next_tags"),
    })
    .from(caseRevisions)
    .leftJoin(
      results,
      and(inArray(results.runId, [base.id, next.id]), eq(results.caseId, caseId), isOfRevision),
    )
    .where(
      and(
        inArray(datasetId, [...new Set([base.datasetId, next.datasetId])]),
        sql`(${or(isSelected(db, base), isSelected(db, next))}) is true`,
      ),
    )
    .groupBy(caseId)
    .as("per_case");

  const mean = (name: string): SQL<number | null> => sql`avg(${column(name)})`.mapWith(Number);
  const sideOf = (side: string) => ({
    ...outcomeColumns(side),
    cost: mean(`${side}_cost`),
    latencyMs: mean(`${side}_latency`),
  });
  const alike = {
    inBase: column("base_has"),
    inNext: column("next_has"),
    edited: column("edited").mapWith(Boolean),
    tags: column("next_tags").mapWith(tags),
  };
  const rows = await db
    .select({ ...alike, base: sideOf("base"), next: sideOf("next"), cases: count() })
    .from(perCase)
    .groupBy(
      ...Object.values(alike),
      ...["base", "next"].flatMap((side) => [
        ...Object.values(outcomeColumns(side)),
        // A mean is over the cases where both runs know the amount, so those that do not are kept apart.
        ...["cost", "latency"].map((amount) => sql`${column(`${side}_${amount}`)} is null`),
      ]),
    );
  return {
    shared: rows.filter(({ inBase, inNext }) => inBase && inNext),
    added: countCases(rows.filter(({ inBase }) => !inBase)),
    removed: countCases(rows.filter(({ inNext }) => !inNext)),
  };
}

export interface CheckMatching {
  /** A case's own checks count as one, under the name `null`, which passes where all of them do. */
  name: string | null;
  /** Some of its scores lie between 0 and 1, so `passed` is the sum of the scores. */
  graded: boolean;
  shared: Alike[];
}

/** The checks that both runs have. */
export async function matchChecks(db: Reader, [base, next]: Pair<StoredRun>): Promise<CheckMatching[]> {
  const perResult = checkResults(
    db,
    base.projectId,
    inArray(runTables(db).results.runId, [base.id, next.id]),
  );
  const { runId, caseId, name, faults, failures, value } = perResult;
  function fieldsOf(run: StoredRun): Record<string, SQL> {
    const isOfRun = eq(runId, run.id);
    const isScored = and(isOfRun, eq(faults, 0));
    return {
      passed: countWhere(and(isScored, eq(failures, 0))),
      scored: countWhere(isScored),
      errors: countWhere(and(isOfRun, not(eq(faults, 0)))),
      value: sql`coalesce(sum(${value}) filter (where ${isScored}), 0)`,
    };
  }
  const perCase = db
    .select({
      name,
      fractions: countWhere(sql`${value} > 0 and ${value} < 1`).as("fractions"),
      ...named("base", fieldsOf(base)),
      ...named("next", fieldsOf(next)),
    })
    .from(perResult)
    .groupBy(caseId, sql`${name}`)
    .as("per_case");
  const sideOf = (side: string) => ({ ...outcomeColumns(side), value: column(`${side}_value`) });
  const sides = { base: sideOf("base"), next: sideOf("next") };
  const rows = await db
    .select({
      name: perCase.name,
      ...sides,
      cases: count(),
      graded: countWhere(sql`${perCase.fractions} > 0`),
    })
    .from(perCase)
    .groupBy(sql`${perCase.name}`, ...Object.values(sides.base), ...Object.values(sides.next));

  return [...groupBy(rows, (row) => row.name)].flatMap(([check, group]) => {
    const ran = (side: Outcome): boolean => side.scored + side.errors > 0;
    if (!group.some((row) => ran(row.base)) || !group.some((row) => ran(row.next))) return [];
    const graded = check !== null && group.some((row) => row.graded > 0);
    const counted = (side: Outcome & { value: number }): Outcome =>
      graded ? { ...side, passed: side.value } : side;
    const shared = group.map((row) => ({
      base: counted(row.base),
      next: counted(row.next),
      cases: row.cases,
    }));
    return { name: check, graded, shared };
  });
}

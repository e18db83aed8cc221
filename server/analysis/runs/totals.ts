import {
  and,
  count,
  eq,
  getTableColumns,
  inArray,
  isNotNull,
  isNull,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import type { Run } from "../../../shared/runs/run.ts";
import { rateOf } from "../../../shared/statistics/rate.ts";
import { reliabilityOf } from "../../../shared/statistics/reliability.ts";
import { countWhere, groupBy, sumOf } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { verdictOf } from "../../review/standing.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";

export type Totals = Pick<
  Run,
  | "passed"
  | "failed"
  | "errors"
  | "unscored"
  | "cached"
  | "passRate"
  | "interval"
  | "reliability"
  | "flaky"
  | "review"
  | "disputed"
  | "approvalRate"
  | "approvalInterval"
  | "usage"
  | "cost"
  | "judgeCost"
  | "judgeTokens"
  | "meanLatencyMs"
>;

function judgedResults(db: Reader, projectId: number, runIds: string[], within?: SQL) {
  const { results } = runTables(db);
  return db
    .select({ ...getTableColumns(results), verdict: verdictOf(db, projectId, results).as("verdict") })
    .from(results)
    .where(and(inArray(results.runId, runIds), within))
    .as("judged");
}

type Judged = ReturnType<typeof judgedResults>;

/** A row for each run, status and reviewers' verdict. */
function sumResults(db: Reader, judged: Judged) {
  const { runId, status, verdict } = judged;
  return db
    .select({
      ...{ runId, status, verdict },
      results: count(),
      answers: count(judged.answerKey),
      cached: countWhere(judged.cached),
      unpriced: countWhere(and(isNotNull(judged.answerKey), isNull(judged.cost))),
      timed: count(judged.latencyMs),
      cost: sumOf(judged.cost),
      judgeUnpriced: countWhere(isNull(judged.judgeCost)),
      judgeCost: sumOf(judged.judgeCost),
      judgeTokens: sumOf(judged.judgeTokens),
      latencyMs: sumOf(judged.latencyMs),
      inputTokens: sumOf(judged.inputTokens),
      outputTokens: sumOf(judged.outputTokens),
    })
    .from(judged)
    .groupBy(runId, status, sql`${verdict}`);
}

type Sums = Awaited<ReturnType<typeof sumResults>>[number];

/** Cases that fared alike over their repeats are one row, so that a run of any size comes back as a handful. */
function tallyRepeats(db: Reader, judged: Judged) {
  const perCase = db
    .select({
      runId: judged.runId,
      passed: countWhere(eq(judged.status, "passed")).as("passed"),
      failed: countWhere(eq(judged.status, "failed")).as("failed"),
      errors: countWhere(eq(judged.status, "error")).as("errors"),
      up: countWhere(eq(judged.verdict, "up")).as("up"),
      down: countWhere(eq(judged.verdict, "down")).as("down"),
    })
    .from(judged)
    .groupBy(judged.runId, judged.caseId)
    .as("per_case");
  const number = (column: SQLWrapper) => sql`${column}`.mapWith(Number);
  const each = {
    passed: number(perCase.passed),
    failed: number(perCase.failed),
    errors: number(perCase.errors),
    up: number(perCase.up),
    down: number(perCase.down),
  };
  return db
    .select({ runId: perCase.runId, cases: count(), each })
    .from(perCase)
    .groupBy(perCase.runId, ...Object.values(each));
}

type Tally = Awaited<ReturnType<typeof tallyRepeats>>[number];

/** Without repeats a result is a case, so the sums say it all. */
function tallyOf({ runId, status, verdict, results }: Sums): Tally {
  const each = {
    passed: Number(status === "passed"),
    failed: Number(status === "failed"),
    errors: Number(status === "error"),
    up: Number(verdict === "up"),
    down: Number(verdict === "down"),
  };
  return { runId, cases: results, each };
}

type Amount = Exclude<keyof Sums, "runId" | "status" | "verdict">;

function totalsFrom(sums: Sums[], tallies: Tally[]): Totals {
  const all = (field: keyof Tally["each"]): number =>
    tallies.reduce((total, { cases, each }) => total + cases * each[field], 0);
  const known = (field: Amount, among = sums): number | null =>
    among.reduce<number | null>(
      (total, sum) => (sum[field] === null ? total : (total ?? 0) + sum[field]),
      null,
    );
  const summed = (field: Amount, where: (sum: Sums) => boolean = () => true): number =>
    known(field, sums.filter(where)) ?? 0;
  const passes = tallies.map(({ cases, each }) => ({
    cases,
    passed: each.passed,
    scored: each.passed + each.failed + each.errors,
  }));
  const pass = rateOf(passes);
  const repeats = Math.max(...passes.map(({ scored }) => scored));
  const mixed = passes.filter(({ passed, scored }) => passed > 0 && passed < scored);
  const approval = rateOf(
    tallies.map(({ cases, each }) => ({ cases, passed: each.up, scored: each.up + each.down })),
  );
  return {
    passed: all("passed"),
    failed: all("failed"),
    errors: all("errors"),
    unscored: summed("results", ({ status }) => status === "unscored"),
    cached: summed("cached"),
    passRate: pass?.rate ?? null,
    interval: pass?.interval ?? null,
    reliability: repeats > 1 ? reliabilityOf(passes, repeats) : [],
    flaky: mixed.reduce((total, { cases }) => total + cases, 0),
    review: {
      up: all("up"),
      down: all("down"),
      pending: summed("answers", ({ verdict }) => verdict === null),
    },
    disputed: summed("results", ({ verdict }) => verdict === "disputed"),
    approvalRate: approval?.rate ?? null,
    approvalInterval: approval?.interval ?? null,
    usage: { inputTokens: known("inputTokens"), outputTokens: known("outputTokens") },
    cost: summed("unpriced") > 0 ? null : known("cost"),
    judgeCost: summed("judgeUnpriced") > 0 ? null : summed("judgeCost"),
    judgeTokens: known("judgeTokens"),
    meanLatencyMs: summed("timed") > 0 ? summed("latencyMs") / summed("timed") : null,
  };
}

/** Counts each run's stored results, or those `within` a condition. No total is kept anywhere else, so none can drift. */
export async function totalsOf(
  db: Reader,
  projectId: number,
  runs: Pick<StoredRun, "id" | "repeats">[],
  within?: SQL,
): Promise<(runId: string) => Totals> {
  const resultsOf = (some: typeof runs): Judged =>
    judgedResults(
      db,
      projectId,
      some.map(({ id }) => id),
      within,
    );
  const repeated = runs.filter(({ repeats }) => repeats > 1);
  const sums = groupBy(await sumResults(db, resultsOf(runs)), ({ runId }) => runId);
  const tallies = groupBy(
    repeated.length > 0 ? await tallyRepeats(db, resultsOf(repeated)) : [],
    ({ runId }) => runId,
  );
  return (runId) => {
    const own = sums.get(runId) ?? [];
    return totalsFrom(own, tallies.get(runId) ?? own.map(tallyOf));
  };
}

import { and, count, eq, inArray, isNotNull, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Run } from "../../shared/run.ts";
import { rateOf } from "../../shared/statistics/rate.ts";
import { reliabilityOf } from "../../shared/statistics/reliability.ts";
import { countWhere, groupBy, sumOf } from "../db/queries.ts";
import type { Reader } from "../db/types.ts";
import { verdictOf } from "../review/standing.ts";
import { runTables } from "../runs/tables.ts";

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

/** Cases that fared alike are one row, so that a run of any size comes back as a handful. */
async function tally(db: Reader, projectId: number, runIds: string[], within?: SQL) {
  const { results } = runTables(db);
  const { runId, caseId, status, answerKey, cached, cost, latencyMs, inputTokens, outputTokens } = results;
  const judged = db
    .select({
      ...{ runId, caseId, status, answerKey, cached, cost, latencyMs, inputTokens, outputTokens },
      judgeCost: results.judgeCost,
      judgeTokens: results.judgeTokens,
      verdict: verdictOf(db, projectId, results).as("verdict"),
    })
    .from(results)
    .where(and(inArray(runId, runIds), within))
    .as("judged");
  const isAnswer = isNotNull(judged.answerKey);
  const perCase = db
    .select({
      runId: judged.runId,
      passed: countWhere(eq(judged.status, "passed")).as("passed"),
      failed: countWhere(eq(judged.status, "failed")).as("failed"),
      errors: countWhere(eq(judged.status, "error")).as("errors"),
      unscored: countWhere(eq(judged.status, "unscored")).as("unscored"),
      up: countWhere(eq(judged.verdict, "up")).as("up"),
      down: countWhere(eq(judged.verdict, "down")).as("down"),
      disputed: countWhere(eq(judged.verdict, "disputed")).as("disputed"),
      pending: countWhere(and(isAnswer, isNull(judged.verdict))).as("pending"),
      cached: countWhere(judged.cached).as("cached"),
      unpriced: countWhere(and(isAnswer, isNull(judged.cost))).as("unpriced"),
      timed: count(judged.latencyMs).as("timed"),
      cost: sumOf(judged.cost).as("cost"),
      judgeUnpriced: countWhere(isNull(judged.judgeCost)).as("judge_unpriced"),
      judgeCost: sumOf(judged.judgeCost).as("judge_cost"),
      judgeTokens: sumOf(judged.judgeTokens).as("judge_tokens"),
      latencyMs: sumOf(judged.latencyMs).as("latency_ms"),
      inputTokens: sumOf(judged.inputTokens).as("input_tokens"),
      outputTokens: sumOf(judged.outputTokens).as("output_tokens"),
    })
    .from(judged)
    .groupBy(judged.runId, judged.caseId)
    .as("per_case");
  const each = (column: SQLWrapper) => sql`${column}`.mapWith(Number);
  const { passed, failed, errors, up, down } = perCase;
  return db
    .select({
      runId: perCase.runId,
      cases: count(),
      each: {
        passed: each(passed),
        failed: each(failed),
        errors: each(errors),
        up: each(up),
        down: each(down),
      },
      sum: {
        unscored: sumOf(perCase.unscored),
        disputed: sumOf(perCase.disputed),
        pending: sumOf(perCase.pending),
        cached: sumOf(perCase.cached),
        unpriced: sumOf(perCase.unpriced),
        timed: sumOf(perCase.timed),
        cost: sumOf(perCase.cost),
        judgeUnpriced: sumOf(perCase.judgeUnpriced),
        judgeCost: sumOf(perCase.judgeCost),
        judgeTokens: sumOf(perCase.judgeTokens),
        latencyMs: sumOf(perCase.latencyMs),
        inputTokens: sumOf(perCase.inputTokens),
        outputTokens: sumOf(perCase.outputTokens),
      },
    })
    .from(perCase)
    .groupBy(perCase.runId, ...[passed, failed, errors, up, down].map(each));
}

type Tally = Awaited<ReturnType<typeof tally>>[number];

function totalsFrom(tallies: Tally[]): Totals {
  const all = (field: keyof Tally["each"]): number =>
    tallies.reduce((total, { cases, each }) => total + cases * each[field], 0);
  const known = (field: keyof Tally["sum"]): number | null =>
    tallies.reduce<number | null>(
      (total, { sum }) => (sum[field] === null ? total : (total ?? 0) + sum[field]),
      null,
    );
  const summed = (field: keyof Tally["sum"]): number => known(field) ?? 0;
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
    unscored: summed("unscored"),
    cached: summed("cached"),
    passRate: pass?.rate ?? null,
    interval: pass?.interval ?? null,
    reliability: repeats > 1 ? reliabilityOf(passes, repeats) : [],
    flaky: mixed.reduce((total, { cases }) => total + cases, 0),
    review: { up: all("up"), down: all("down"), pending: summed("pending") },
    disputed: summed("disputed"),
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
  runIds: string[],
  within?: SQL,
): Promise<(runId: string) => Totals> {
  const tallies = groupBy(await tally(db, projectId, runIds, within), ({ runId }) => runId);
  return (runId) => totalsFrom(tallies.get(runId) ?? []);
}

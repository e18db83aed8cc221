import { and, count, eq, gt, inArray } from "drizzle-orm";
import type { Trend, TrendCases, TrendPoint } from "../../../shared/analysis/trend.ts";
import { formatCount } from "../../../shared/format.ts";
import { isSelected } from "../../datasets/cases.ts";
import { datasetTables, type StoredDatasetVersion } from "../../datasets/tables.ts";
import { countWhere } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { runTables } from "../../runs/tables.ts";
import { checkChanges, hashesOfChecks } from "../comparison/check-changes.ts";
import { defaultMeasure } from "../comparison/compare-runs.ts";
import { checkTotalsOf } from "../runs/check-totals.ts";
import { stateOf } from "../runs/summaries.ts";
import { totalsOf } from "../runs/totals.ts";
import { meansOf } from "./means.ts";
import { referenceTo, type SeriesRun } from "./series.ts";

function commonCaseIds(db: Reader, datasetId: number, runs: SeriesRun[]) {
  const { caseRevisions } = datasetTables(db);
  const oneOfEachVersion = [...new Map(runs.map((run) => [run.datasetVersion, run])).values()];
  return db
    .select({ id: caseRevisions.caseId })
    .from(caseRevisions)
    .where(eq(caseRevisions.datasetId, datasetId))
    .groupBy(caseRevisions.caseId)
    .having(and(...oneOfEachVersion.map((run) => gt(countWhere(isSelected(db, run)), 0))));
}

function describeDatasetChange(versions: StoredDatasetVersion[], from: number, to: number): string | null {
  if (from === to) return null;
  const between = versions.filter(({ number }) => number > from && number <= to);
  const parts = (["added", "changed", "removed"] as const).flatMap((change) => {
    const cases = between.reduce((sum, version) => sum + version[change], 0);
    return cases > 0 ? `${formatCount(cases)} ${change}` : [];
  });
  return `Dataset v${to}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}`;
}

/** The run that one is compared with, among the earlier ones of its series. */
export function baseOf(run: SeriesRun, earlier: SeriesRun[]): TrendPoint["base"] {
  const finished = earlier.filter(({ status }) => status === "finished");
  const base = finished.findLast(({ version }) => version !== run.version) ?? finished.at(-1);
  return base ? referenceTo(base) : null;
}

/** The last `limit` runs of a series, which holds at least one. */
export async function trendOf(
  db: Reader,
  series: SeriesRun[],
  { cases, limit, figures = "all" }: { cases: TrendCases; limit: number; figures?: "all" | "rates" },
): Promise<Trend> {
  const runs = series.slice(-limit);
  const earlier = series.length - runs.length;
  const last = only(runs.slice(-1));
  const { datasetVersions } = datasetTables(db);
  const versions = await db
    .select()
    .from(datasetVersions)
    .where(eq(datasetVersions.datasetId, last.datasetId));
  const common = commonCaseIds(db, last.datasetId, runs);
  const within = cases === "common" ? inArray(runTables(db).results.caseId, common) : undefined;
  const ids = runs.map(({ id }) => id);
  const totalsOfRun = await totalsOf(db, last.projectId, runs, within);
  const isWhole = figures === "all";
  const costs = isWhole ? await meansOf(db, ids, "cost", within) : undefined;
  const latencies = isWhole ? await meansOf(db, ids, "latencyMs", within) : undefined;

  async function pointOf(run: SeriesRun, index: number): Promise<TrendPoint> {
    const { passed, failed, errors, unscored, review, cost, ...totals } = totalsOfRun(run.id);
    const { passRate, interval, approvalRate, approvalInterval } = totals;
    const arrived = { total: passed + failed + errors + unscored, remaining: 0, errors };
    const history = series.slice(0, earlier + index);
    const before = history.at(-1) ?? run;
    return {
      ...referenceTo(run),
      status: stateOf(run).status,
      createdAt: run.createdAt.toISOString(),
      datasetVersion: run.datasetVersion,
      ...{ passed, failed, errors, unscored, passRate, interval },
      ...{ review, approvalRate, approvalInterval },
      cost: cost === null ? null : (costs?.get(run.id) ?? null),
      latencyMs: latencies?.get(run.id) ?? null,
      checks: isWhole ? await checkTotalsOf(db, run.projectId, { ...run, ...arrived }, within) : [],
      base: baseOf(run, history),
      datasetChange: describeDatasetChange(versions, before.datasetVersion, run.datasetVersion),
      checkChanges: checkChanges(hashesOfChecks(before.checks), hashesOfChecks(run.checks)),
    };
  }

  return {
    points: await Promise.all(runs.map(pointOf)),
    earlier,
    commonCases: only(await db.select({ cases: count() }).from(common.as("common"))).cases,
    by: await defaultMeasure(db, [runs.findLast(({ status }) => status === "finished") ?? last]),
  };
}

import type { ComparisonDetail } from "../../../shared/analysis/comparison.ts";
import type { SeriesKey } from "../../../shared/analysis/trend.ts";
import { only, type Reader } from "../../db/types.ts";
import type { StoredRun } from "../../runs/tables.ts";
import { compareRuns } from "../comparison/compare-runs.ts";
import { runsOfSeries } from "./series.ts";
import { baseOf } from "./trend.ts";

/** The comparison that a run's point in the trend opens, if that is with another version. */
export async function againstVersionBefore(
  db: Reader,
  run: StoredRun,
  key: SeriesKey,
): Promise<ComparisonDetail | undefined> {
  if (run.status !== "finished" || run.rescoredFrom) return undefined;
  const series = await runsOfSeries(db, run.projectId, key);
  const own = only(series.filter(({ id }) => id === run.id));
  const baseId = baseOf(own, series.slice(0, series.indexOf(own)))?.id;
  const base = series.find(({ id, version }) => id === baseId && version !== own.version);
  return base && only(await compareRuns(db, base, [own]));
}

import { and, eq, isNull, type SQL } from "drizzle-orm";
import type { RunReference, Series, SeriesKey } from "../../../shared/analysis/trend.ts";
import { UserError } from "../../../shared/errors.ts";
import { appTables } from "../../apps/tables.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";

export type SeriesRun = StoredRun & RunReference & { key: SeriesKey };

function textOfKey({ dataset, app, tags }: SeriesKey): string {
  return JSON.stringify([dataset, app, tags.toSorted()]);
}

/** A re-scoring is left out: a try at a judge on old answers would read as a change in the app. */
async function runsWhere(db: Reader, projectId: number, condition: SQL | undefined): Promise<SeriesRun[]> {
  const { runs } = runTables(db);
  const { apps, appVersions } = appTables(db);
  const { datasets } = datasetTables(db);
  const rows = await db
    .select({ run: runs, app: apps.name, version: appVersions.number, dataset: datasets.name })
    .from(runs)
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .innerJoin(datasets, eq(datasets.id, runs.datasetId))
    .where(and(eq(runs.projectId, projectId), isNull(runs.rescoredFrom), condition))
    .orderBy(runs.number);
  return rows.map(({ run, app, version, dataset }) => ({
    ...run,
    app,
    version,
    key: { dataset, app, tags: run.settings.tags?.toSorted() ?? [] },
  }));
}

/** The one that ran last comes first. Archived datasets are left out. */
export async function listSeries(db: Reader, projectId: number): Promise<Series[]> {
  const newestFirst = (
    await runsWhere(db, projectId, isNull(datasetTables(db).datasets.archivedAt))
  ).reverse();
  return [...groupBy(newestFirst, ({ key }) => textOfKey(key)).values()].flatMap((runs) =>
    runs.slice(0, 1).map(({ key, createdAt }) => ({
      ...key,
      runs: runs.length,
      versions: new Set(runs.map(({ version }) => version)).size,
      lastRunAt: createdAt.toISOString(),
    })),
  );
}

/** Oldest first. */
export async function runsOfSeries(db: Reader, projectId: number, key: SeriesKey): Promise<SeriesRun[]> {
  const isNamed = and(eq(datasetTables(db).datasets.name, key.dataset), eq(appTables(db).apps.name, key.app));
  const runs = (await runsWhere(db, projectId, isNamed)).filter(
    (run) => textOfKey(run.key) === textOfKey(key),
  );
  if (runs.length > 0) return runs;
  const tags = key.tags.length > 0 ? ` with the tags ${key.tags.join(", ")}` : "";
  throw new UserError(`"${key.app}" has no run over "${key.dataset}"${tags}.`, "not_found");
}

export function referenceTo({ id, number, app, version }: SeriesRun): RunReference {
  return { id, number, app, version };
}

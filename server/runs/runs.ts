import { and, desc, eq, getTableColumns, ne } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import type { StoredVersion } from "../apps/references.ts";
import { appTables } from "../apps/tables.ts";
import { findDataset } from "../datasets/datasets.ts";
import { datasetTables, type StoredDataset } from "../datasets/tables.ts";
import { type Db, only, type Reader } from "../db/types.ts";
import { deleteLogs } from "../logs/logs.ts";
import { audit } from "../projects/audit.ts";
import { chunkTables } from "./server/tables.ts";
import { runTables, type StoredRun } from "./tables.ts";

export function noSuchRun(id: string): UserError {
  return new UserError(`There is no run "${id}". It may have been deleted.`, "not_found");
}

export function isRunNumber(text: string): boolean {
  return /^\d{1,9}$/.test(text);
}

/** A run is known by its id, or within a project by its number. */
export async function getRun(db: Reader, projectId: number | undefined, id: string): Promise<StoredRun> {
  const { runs } = runTables(db);
  const isNumber = projectId !== undefined && isRunNumber(id);
  const [run] = await db
    .select()
    .from(runs)
    .where(
      and(
        projectId === undefined ? undefined : eq(runs.projectId, projectId),
        isNumber ? eq(runs.number, Number(id)) : eq(runs.id, id),
      ),
    );
  if (!run) throw noSuchRun(id);
  return run;
}

export async function datasetOf(db: Reader, run: StoredRun): Promise<StoredDataset> {
  const { datasets } = datasetTables(db);
  return only(await db.select().from(datasets).where(eq(datasets.id, run.datasetId)));
}

/** The version that answered in a run. */
export async function versionOf(
  db: Reader,
  { appVersionId }: StoredRun,
): Promise<StoredVersion & { hash: string }> {
  const { apps, appVersions } = appTables(db);
  return only(
    await db
      .select({ ...getTableColumns(appVersions), app: apps.name })
      .from(appVersions)
      .innerJoin(apps, eq(apps.id, appVersions.appId))
      .where(eq(appVersions.id, appVersionId)),
  );
}

/** All the runs of the newest batch from this suite that has an unfinished one. */
export async function lastUnfinishedBatch(
  db: Reader,
  projectId: number,
  suite: { path: string; dataset: string },
): Promise<StoredRun[]> {
  const { runs } = runTables(db);
  const dataset = await findDataset(db, projectId, suite.dataset);
  if (!dataset) return [];
  const isOfSuite = and(eq(runs.datasetId, dataset.id), eq(runs.suiteFile, suite.path));
  const [last] = await db
    .select({ batchId: runs.batchId })
    .from(runs)
    .where(and(isOfSuite, ne(runs.status, "finished")))
    .orderBy(desc(runs.number))
    .limit(1);
  if (!last) return [];
  return db
    .select()
    .from(runs)
    .where(and(isOfSuite, eq(runs.batchId, last.batchId)))
    .orderBy(runs.number);
}

export async function renameRun(db: Db, run: StoredRun, name: string | null): Promise<void> {
  const { runs } = runTables(db);
  await db.tx((tx) => tx.update(runs).set({ name }).where(eq(runs.id, run.id)));
}

/** Reviews stay, and so do the logs that they were given on. */
export async function deleteRun(db: Db, run: StoredRun): Promise<void> {
  const { runs, results } = runTables(db);
  const { runChunks } = chunkTables(db);
  await db.tx(async (tx) => {
    // Taking its row and its chunks first keeps a runner from adding results meanwhile.
    await tx.update(runs).set({ runner: "" }).where(eq(runs.id, run.id));
    await tx.delete(runChunks).where(eq(runChunks.runId, run.id));
    await deleteLogs(
      tx,
      run.projectId,
      tx.select({ id: results.logId }).from(results).where(eq(results.runId, run.id)),
    );
    await tx.delete(runs).where(eq(runs.id, run.id));
    await audit(tx, run.projectId, "run.delete", `run ${run.number}`, { id: run.id });
  });
}

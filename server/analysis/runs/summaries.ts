import { and, desc, eq, inArray, lt, type SQL } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import { kindOfApp } from "../../../shared/apps/app.ts";
import type { Run, RunDetail } from "../../../shared/runs/run.ts";
import { appTables } from "../../apps/tables.ts";
import { shownPath } from "../../base/paths.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { cursorKey, pageOf, sumOf } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { namesJudge, withModelOf } from "../../runs/frozen-models.ts";
import { isOnServer } from "../../runs/server/settings.ts";
import { HEARTBEAT_MS } from "../../runs/store.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { withMeasurements } from "../calibration/measurement.ts";
import { checkTotalsOf } from "./check-totals.ts";
import { totalsOf } from "./totals.ts";

type Pulse = Pick<StoredRun, "status" | "stopReason" | "heartbeatAt" | "runner">;

function isSilent({ status, heartbeatAt }: Pulse, beats: number): boolean {
  return status === "running" && Date.now() - heartbeatAt.getTime() > beats * HEARTBEAT_MS;
}

/** A run on the server outlives any process. */
export function stateOf(run: Pulse): Pick<Run, "status" | "stopReason"> {
  const { status, stopReason } = run;
  return isSilent(run, 10) && !isOnServer(run)
    ? { status: "stopped", stopReason: "The process that ran it has ended." }
    : { status, stopReason };
}

type Summary = Omit<RunDetail, "checkTotals">;

async function summariesWhere(
  db: Reader,
  projectId: number,
  condition: SQL | undefined,
  limit: number,
): Promise<Summary[]> {
  const { runs } = runTables(db);
  const { apps, appVersions } = appTables(db);
  const { datasets } = datasetTables(db);
  const rows = await db
    .select({
      run: runs,
      app: apps.name,
      version: appVersions.number,
      definition: appVersions.definition,
      dataset: datasets.name,
    })
    .from(runs)
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .innerJoin(datasets, eq(datasets.id, runs.datasetId))
    .where(and(eq(runs.projectId, projectId), condition))
    .orderBy(desc(runs.number))
    .limit(limit);
  const totalsOfRun = await totalsOf(
    db,
    projectId,
    rows.map(({ run }) => run),
  );

  return rows.map(({ run, app, version, definition, dataset }) => {
    const { id, number, name, batchId, datasetVersion, repeats, replayed, commit, total, checks, settings } =
      run;
    const totals = totalsOfRun(id);
    return {
      ...{ id, number, name, batchId, ...stateOf(run), app, version, kind: kindOfApp(definition) },
      model: typeof definition.model === "string" ? definition.model : null,
      ...{ dataset, datasetVersion, repeats, replayed, commit },
      onServer: isOnServer(run),
      waiting: isOnServer(run) && isSilent(run, 2),
      rescoredFrom: run.rescoredFrom,
      knowledge: run.knowledge ?? [],
      tags: settings.tags ?? [],
      suiteFile: run.suiteFile && shownPath(run.suiteFile),
      createdAt: run.createdAt.toISOString(),
      finishedAt: run.finishedAt?.toISOString() ?? null,
      total,
      remaining: total - totals.passed - totals.failed - totals.errors - totals.unscored,
      ...totals,
      ...{ definition, checks, settings },
      canJudge: namesJudge(run) || withModelOf(definition).model !== undefined,
    };
  });
}

export function withoutDetail(detail: Summary & Partial<RunDetail>): Run {
  const { definition, checks, checkTotals, settings, canJudge, ...run } = detail;
  return run;
}

/** In the order of `ids`. A run that has been deleted is left out. */
export async function summariseRuns(db: Reader, projectId: number, ids: string[]): Promise<RunDetail[]> {
  const found = await summariesWhere(db, projectId, inArray(runTables(db).runs.id, ids), ids.length);
  const inOrder = ids.flatMap((id) => found.find((run) => run.id === id) ?? []);
  return Promise.all(
    inOrder.map(async (run) => ({
      ...run,
      checkTotals: await withMeasurements(db, projectId, run, await checkTotalsOf(db, projectId, run)),
    })),
  );
}

/** How many results a project's runs, or those with these ids, have between them, once all have finished. */
export async function sizeOfRuns(db: Reader, projectId: number, ids?: string[]): Promise<{ total: number }> {
  const { runs } = runTables(db);
  const [all] = await db
    .select({ total: sumOf(runs.total) })
    .from(runs)
    .where(and(eq(runs.projectId, projectId), ids && inArray(runs.id, ids)));
  return { total: all?.total ?? 0 };
}

export async function listRuns(
  db: Reader,
  projectId: number,
  { limit, cursor, dataset, batchId }: PageQuery & { dataset?: string; batchId?: string },
): Promise<Page<Run>> {
  const { runs } = runTables(db);
  const [before] = cursorKey(cursor);
  const condition = and(
    before === undefined ? undefined : lt(runs.number, before),
    dataset === undefined ? undefined : eq(datasetTables(db).datasets.name, dataset),
    batchId === undefined ? undefined : eq(runs.batchId, batchId),
  );
  const found = await summariesWhere(db, projectId, condition, limit + 1);
  return pageOf(found.map(withoutDetail), limit, ({ number }) => [number]);
}

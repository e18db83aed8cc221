import { and, desc, eq, inArray, isNull, lt, ne, type SQL } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { QueueRun } from "../../../shared/review/queue.ts";
import { appTables } from "../../apps/tables.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { getRun } from "../../runs/runs.ts";
import { runTables } from "../../runs/tables.ts";
import { stateOf } from "../runs/summaries.ts";

export interface ScopeRun {
  run: QueueRun;
  /** The run against which one of this run's answers counts as a regression. */
  before: QueueRun | undefined;
}

/** The runs whose answers are up for review, by id and oldest first. */
export interface Scope {
  projectId: number;
  runs: Map<string, ScopeRun>;
}

function newestWhere(db: Reader, projectId: number, condition: SQL | undefined) {
  const { runs } = runTables(db);
  const { apps, appVersions } = appTables(db);
  const { datasets } = datasetTables(db);
  const { id, number, name } = runs;
  return db
    .select({ id, number, name, app: apps.name, version: appVersions.number, dataset: datasets.name })
    .from(runs)
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .innerJoin(datasets, eq(datasets.id, runs.datasetId))
    .where(and(eq(runs.projectId, projectId), condition))
    .orderBy(desc(number));
}

/** The runs that asked an app, newest first, with only what decides whether one replaces another. */
function historyOf(db: Reader, projectId: number) {
  const { runs } = runTables(db);
  const { appVersions } = appTables(db);
  const { datasets } = datasetTables(db);
  const { id, batchId, datasetId, suiteFile, tags, settings, status, stopReason, heartbeatAt, runner } = runs;
  return db
    .select({
      ...{ id, batchId, datasetId, suiteFile, tags, settings, appId: appVersions.appId },
      ...{ status, stopReason, heartbeatAt, runner },
    })
    .from(runs)
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .innerJoin(datasets, eq(datasets.id, datasetId))
    .where(and(eq(runs.projectId, projectId), isNull(runs.rescoredFrom), isNull(datasets.archivedAt)))
    .orderBy(desc(runs.number));
}

type PastRun = Awaited<ReturnType<typeof historyOf>>[number];

const hasStopped = (run: PastRun): boolean => stateOf(run).status === "stopped";

/** A run replaces no answers that it did not ask for again, as where it stopped, or `--tag` or `--app` limited it. */
function replaces(later: PastRun, run: PastRun): boolean {
  const hasItsCases = !later.tags || run.tags?.every((tag) => later.tags?.includes(tag)) === true;
  // Only a whole suite shows that another app is no longer wanted.
  const speaksForItsApp = later.appId === run.appId || (later.suiteFile !== null && !later.settings.apps);
  const gotAsFar = !hasStopped(later) || hasStopped(run);
  return later.batchId !== run.batchId && hasItsCases && speaksForItsApp && gotAsFar;
}

/** Answers that a later run of their suite has replaced are no longer worth anyone's time. */
async function latestIds(db: Reader, projectId: number): Promise<string[]> {
  const suites = groupBy(await historyOf(db, projectId), (run) => `${run.datasetId} ${run.suiteFile}`);
  return [...suites.values()].flatMap((newestFirst) => {
    const kept: PastRun[] = [];
    for (const run of newestFirst) if (!kept.some((later) => replaces(later, run))) kept.push(run);
    return kept.map(({ id }) => id);
  });
}

/** As in trends, it is of another version where there is one, so that running again hides no regression. */
async function earlierRunOfApp(db: Reader, projectId: number, run: QueueRun): Promise<QueueRun | undefined> {
  const { runs } = runTables(db);
  const { apps, appVersions } = appTables(db);
  const isEarlier = and(
    eq(apps.name, run.app),
    eq(datasetTables(db).datasets.name, run.dataset),
    lt(runs.number, run.number),
    isNull(runs.rescoredFrom),
  );
  const isWhole = and(isNull(runs.tags), eq(runs.status, "finished"));
  const isOtherVersion = ne(appVersions.number, run.version);
  for (const preferred of [and(isWhole, isOtherVersion), isWhole, isOtherVersion, undefined]) {
    const [found] = await newestWhere(db, projectId, and(isEarlier, preferred)).limit(1);
    if (found) return found;
  }
  return undefined;
}

/** The runs with these ids or numbers, or without any, the latest of each suite. */
export async function scopeOf(db: Reader, projectId: number, ids: string[]): Promise<Scope> {
  if (ids.length > LIMITS.runsInGrid)
    throw new UserError(`At most ${LIMITS.runsInGrid} runs can be reviewed together.`);
  const named = await Promise.all(ids.map(async (id) => (await getRun(db, projectId, id)).id));
  const wanted = named.length > 0 ? named : await latestIds(db, projectId);
  const found = await newestWhere(db, projectId, inArray(runTables(db).runs.id, wanted));
  const runs: Scope["runs"] = new Map();
  for (const run of found.toReversed()) {
    // Runs that someone has lined up are compared with each other, as in the grid.
    const linedUp = found.find(
      ({ id, dataset, number }) => named.includes(id) && dataset === run.dataset && number < run.number,
    );
    runs.set(run.id, { run, before: linedUp ?? (await earlierRunOfApp(db, projectId, run)) });
  }
  return { projectId, runs };
}

export function runIn({ runs }: Scope, id: string): ScopeRun {
  const found = runs.get(id);
  if (!found) throw new Error(`Run ${id} is not among those under review.`);
  return found;
}

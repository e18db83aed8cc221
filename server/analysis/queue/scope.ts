import { and, desc, eq, inArray, isNull, lt, max, type SQL } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { QueueRun } from "../../../shared/queue.ts";
import { appTables } from "../../apps/tables.ts";
import { datasetTables } from "../../datasets/tables.ts";
import type { Reader } from "../../db/types.ts";
import { getRun } from "../../runs/runs.ts";
import { runTables } from "../../runs/tables.ts";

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

/** What each suite last ran. Answers that a later run has replaced are no longer worth anyone's time. */
function isLatest(db: Reader, projectId: number): SQL | undefined {
  const { runs } = runTables(db);
  const inProject = eq(runs.projectId, projectId);
  const lastNumbers = db
    .select({ number: max(runs.number) })
    .from(runs)
    .where(inProject)
    .groupBy(runs.datasetId, runs.suiteFile);
  const lastBatches = db
    .select({ id: runs.batchId })
    .from(runs)
    .where(and(inProject, inArray(runs.number, lastNumbers)));
  return and(inArray(runs.batchId, lastBatches), isNull(datasetTables(db).datasets.archivedAt));
}

async function earlierRunOfApp(db: Reader, projectId: number, run: QueueRun): Promise<QueueRun | undefined> {
  const isEarlier = and(
    eq(appTables(db).apps.name, run.app),
    eq(datasetTables(db).datasets.name, run.dataset),
    lt(runTables(db).runs.number, run.number),
  );
  return (await newestWhere(db, projectId, isEarlier).limit(1))[0];
}

/** The runs with these ids or numbers, or without any, the latest of each suite. */
export async function scopeOf(db: Reader, projectId: number, ids: string[]): Promise<Scope> {
  if (ids.length > LIMITS.runsInGrid)
    throw new UserError(`At most ${LIMITS.runsInGrid} runs can be reviewed together.`);
  const named = await Promise.all(ids.map(async (id) => (await getRun(db, projectId, id)).id));
  const isWanted = named.length > 0 ? inArray(runTables(db).runs.id, named) : isLatest(db, projectId);
  const found = await newestWhere(db, projectId, isWanted);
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

import { eq } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import type { RunStart } from "../../../shared/runs/client-run.ts";
import { ensureAppVersion } from "../../apps/versions.ts";
import { shownPath } from "../../base/paths.ts";
import { validateCaseChecks } from "../../checks/case-checks.ts";
import { countCases, newestOf, variableNames } from "../../datasets/cases.ts";
import { getDataset, lockDataset } from "../../datasets/datasets.ts";
import { inlineCases } from "../../datasets/reading/source.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";
import { syncCases } from "../../datasets/sync/sync.ts";
import type { StoredDataset } from "../../datasets/tables.ts";
import type { Db, Tx } from "../../db/types.ts";
import { ensureProject } from "../../projects/projects.ts";
import { insertRun, noCasesIn } from "../new-run.ts";
import { isOnServer } from "../server/settings.ts";
import { runTables, type StoredRun } from "../tables.ts";

async function datasetWith(
  tx: Tx,
  projectId: number,
  start: RunStart,
  source: CaseSource,
): Promise<StoredDataset> {
  const { name, sourceFile, columns } = await lockDataset(tx, projectId, start.dataset);
  if (sourceFile) {
    throw new UserError(
      `The dataset "${name}" takes its cases from ${shownPath(sourceFile)}. Leave out "cases" to run those, or name another dataset.`,
      "conflict",
    );
  }
  const variables = variableNames({ names: source.names, columns: [...columns, ...source.columns] });
  const { dataset } = await syncCases(tx, {
    ...{ projectId, dataset: name, source, suite: null, file: null, prefer: start.prefer },
    inspect: (cases) => validateCaseChecks(cases, variables),
  });
  return dataset;
}

/** Stores a client's run, with its cases and versions, unless this same request has done so before. */
export async function startClientRun(
  db: Db,
  project: string,
  id: string,
  start: RunStart,
): Promise<StoredRun> {
  const { runner, app, repeats, concurrency, caseChecks } = start;
  if (isOnServer(start)) throw new UserError(`"${runner}" cannot be a runner. Make up an id.`);
  const source =
    start.cases &&
    (await inlineCases(start.cases, { name: "the list", placeOf: (index) => `cases[${index}]` }));

  return db.tx(async (tx) => {
    const { runs } = runTables(tx);
    await tx.lock(`run ${id}`);
    const { id: projectId } = await ensureProject(tx, project);
    const [known] = await tx.select().from(runs).where(eq(runs.id, id));
    if (known?.projectId === projectId && known.runner === runner) return known;
    if (known) throw new UserError(`The id "${id}" belongs to another run. Make up a new one.`, "conflict");

    const dataset = source
      ? await datasetWith(tx, projectId, start, source)
      : await getDataset(tx, projectId, start.dataset);
    const count = await countCases(tx, dataset.id);
    if (count === 0) throw noCasesIn(dataset);
    const version = await ensureAppVersion(tx, projectId, app.name, app.definition);
    return insertRun(tx, {
      ...{ id, projectId, runner, repeats, ...newestOf(dataset) },
      checks: start.checks.map((definition) => ({ definition })),
      name: start.name || null,
      batchId: start.batchId ?? id,
      appVersionId: version.id,
      total: count * repeats,
      replayed: false,
      commit: start.commit,
      settings: { concurrency, repeats, ...(caseChecks && { caseChecks }) },
    });
  });
}

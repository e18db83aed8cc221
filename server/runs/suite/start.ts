import { and, eq } from "drizzle-orm";
import type { KnowledgeSeen } from "../../../shared/apps/knowledge.ts";
import type { RunSettings } from "../../../shared/runs/suite.ts";
import { ensureAppVersion, keepSetting } from "../../apps/versions.ts";
import { newShortId } from "../../base/identity.ts";
import type { CheckVersion } from "../../checks/store.ts";
import { listRevisions, newestOf } from "../../datasets/cases.ts";
import { getDataset } from "../../datasets/datasets.ts";
import type { Claim } from "../../datasets/operations.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";
import { type Side, type Synced, syncCases } from "../../datasets/sync/sync.ts";
import type { Tx } from "../../db/types.ts";
import { type KnowledgeToSave, saveKnowledge } from "../../knowledge/store.ts";
import { ensureProject } from "../../projects/projects.ts";
import { operation, type Place } from "../../projects/store.ts";
import { type FrozenModels, modelsAt } from "../frozen-models.ts";
import { insertRun, noCasesIn } from "../new-run.ts";
import { reviveRun } from "../operations.ts";
import { runTables, type StoredRun } from "../tables.ts";
import { sharesTag, tagsOfCases } from "../tags.ts";
import { checkGateNames, type GateNames, slipOf, type UnlessSlip } from "./gate-names.ts";

export interface StartedApp {
  name: string;
  definition: Record<string, unknown>;
  /** A judge may take its model from the app, so each run has its own versions. */
  checks: Pick<CheckVersion, "definition" | "basis">[];
  knowledge: KnowledgeToSave[];
  knowledgeSeen: KnowledgeSeen[] | null;
}

export interface Start {
  dataset: string;
  /** Absent where the suite runs a stored dataset. */
  source?: CaseSource;
  claim: Claim;
  prefer?: Side;
  names: GateNames;
  apps: StartedApp[];
  /** `tags` select cases and checks, and `apps` are those that `--app` chose. Absent: all of them run. */
  settings: RunSettings & { tags?: string[]; apps?: string[]; cache?: boolean };
  /** The suite's own, whatever the flags say. */
  calls: Pick<RunSettings, "timeout" | "retries">;
  runner: string;
  replayed: boolean;
  commit: string | null;
  models: FrozenModels;
}

export interface Started {
  /** One for each app, in order. */
  runs: StoredRun[];
  synced?: Omit<Synced, "dataset"> & { dataset: { name: string; version: number } };
}

/** Those that this same request has stored before, where its reply was lost. */
async function startedBefore(tx: Tx, projectId: number, runner: string): Promise<StoredRun[]> {
  const { runs } = runTables(tx);
  await tx.lock(`runner ${runner}`);
  return tx
    .select()
    .from(runs)
    .where(and(eq(runs.projectId, projectId), eq(runs.runner, runner)))
    .orderBy(runs.number);
}

async function store(tx: Tx, place: Place, start: Start): Promise<Started> {
  const { source, claim, prefer, settings, runner, replayed, commit } = start;
  const { tags = [], repeats } = settings;
  const { id: projectId } = await ensureProject(tx, place.project);
  const runs = place.isOperators ? [] : await startedBefore(tx, projectId, runner);
  if (runs.length > 0) return { runs };

  const synced =
    source && (await syncCases(tx, { projectId, dataset: start.dataset, source, prefer, ...claim }));
  const dataset = synced?.dataset ?? (await getDataset(tx, projectId, start.dataset));
  const whole = newestOf(dataset);
  await checkGateNames(tx, start.names, whole);
  // Tags that only checks have leave every case in.
  const selectsCases = tags.length > 0 && sharesTag(tags, await tagsOfCases(tx, whole));
  const selection = { ...whole, tags: selectsCases ? tags : null };
  const count = (await listRevisions(tx, selection)).length;
  if (count === 0) throw noCasesIn(dataset);

  const common = {
    ...{ projectId, repeats, settings, runner, replayed, commit, ...selection },
    batchId: newShortId(),
    total: count * repeats,
    models: modelsAt(place, start.models),

    suiteFile: claim.suite,
  };
  const { judge: _, maxCost: __, ...providers } = start.models;
  const setting = { ...providers, inputName: dataset.names.input, ...start.calls };
  for (const app of start.apps) {
    const version = await ensureAppVersion(tx, projectId, app.name, app.definition);
    for (const content of app.knowledge) await saveKnowledge(tx, projectId, content);
    await keepSetting(tx, version.id, setting, { isOperators: place.isOperators, unlessReleased: true });
    runs.push(
      await insertRun(tx, {
        ...common,
        appVersionId: version.id,
        knowledge: app.knowledgeSeen,
        checks: app.checks,
      }),
    );
  }
  return { runs, synced: synced && { ...synced, dataset: { name: dataset.name, version: dataset.version } } };
}

/** Stores a suite's cases, versions and new runs. In one transaction, a fault leaves nothing behind. */
export const startRuns = operation(
  "upload",
  "start-runs",
  (place, start: Start): Promise<UnlessSlip<Started>> =>
    place.db.tx((tx) => store(tx, place, start)).catch(slipOf),
  { revive: (sent) => (sent.slip ? sent : { ...sent, runs: sent.runs.map(reviveRun) }) },
);

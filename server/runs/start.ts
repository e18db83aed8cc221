import { and, eq, inArray, ne } from "drizzle-orm";
import type { Case } from "../../shared/case.ts";
import { UserError } from "../../shared/errors.ts";
import type { RunSettings } from "../../shared/suite.ts";
import { canonicalJson } from "../../shared/values.ts";
import { keepToKnowledge, knowledgeSeenBy, storeKnowledge } from "../apps/knowledge.ts";
import { appTables } from "../apps/tables.ts";
import { ensureAppVersion, trustVersion } from "../apps/versions.ts";
import { hashOf, newShortId } from "../base/identity.ts";
import { shownPath } from "../base/paths.ts";
import { ensureCheckVersion, hashOfCheck } from "../checks/store.ts";
import { listRevisions, newestOf } from "../datasets/cases.ts";
import { getDataset } from "../datasets/datasets.ts";
import { type Side, type Synced, syncCases } from "../datasets/sync.ts";
import { only, type Tx } from "../db/types.ts";
import { ensureProject, findProject } from "../projects/projects.ts";
import type { CompiledSuite } from "../suites/compile.ts";
import type { Suite } from "../suites/suite-file.ts";
import type { FrozenModels } from "./frozen-models.ts";
import { checkGateNames } from "./gate-names.ts";
import type { Lane } from "./runner.ts";
import { lastUnfinishedBatch, takeRunNumber } from "./runs.ts";
import { runTables, type StoredRun } from "./tables.ts";
import { sharesTag, tagsOfCases } from "./tags.ts";

export interface Start {
  suite: Suite;
  compiled: CompiledSuite;
  settings: RunSettings;
  /** Those that select cases and checks. Empty: all of them run. */
  tags: string[];
  /** Those that `--app` chose. Absent: all of the suite's. */
  apps?: string[];
  runner: string;
  replayed: boolean;
  commit: string | null;
  models: FrozenModels;
  prefer?: Side;
  /** The suite is a file that the operator named on the command line. */
  isOperators?: boolean;
}

export interface Batch {
  projectId: number;
  /** All of them, in the suite's order. */
  runs: StoredRun[];
  /** A finished run of a resumed batch has none if its app has changed. */
  lanes: Lane[];
  synced?: Synced;
}

async function checkOwnChecks({ candidates }: CompiledSuite, cases: Case[]): Promise<void> {
  for (const item of cases) {
    for (const candidate of candidates) {
      if (item.checks.length > 0) await candidate.checksOfCase(item, item.checks, ["checks"]);
      for (const [index, { checks }] of item.turns.entries()) {
        if (checks) await candidate.checksOfCase(item, checks, ["turns", index, "checks"]);
      }
    }
  }
}

/** Stores the suite's cases, versions and new runs. In one transaction, a fault leaves nothing behind. */
export async function startBatch(tx: Tx, start: Start): Promise<Batch> {
  const { suite, compiled, settings, tags, runner, replayed, commit, prefer } = start;
  const { id: projectId } = await ensureProject(tx, suite.project);
  const inspect = (cases: Case[]): Promise<void> => checkOwnChecks(compiled, cases);
  const synced =
    suite.cases &&
    (await syncCases(tx, {
      projectId,
      dataset: suite.dataset,
      suite: suite.path,
      ...suite.cases,
      prefer,
      inspect,
    }));
  const dataset = synced?.dataset ?? (await getDataset(tx, projectId, suite.dataset));
  const whole = newestOf(dataset);
  await checkGateNames(tx, suite, whole);
  // Tags that only checks have leave every case in.
  const selectsCases = tags.length > 0 && sharesTag(tags, await tagsOfCases(tx, whole));
  const selection = { ...whole, tags: selectsCases ? tags : null };
  const count = (await listRevisions(tx, selection)).length;
  if (count === 0)
    throw new UserError(`The dataset "${dataset.name}" has no cases. Add some, and run again.`);

  const now = new Date();
  const { repeats } = settings;
  const common = {
    projectId,
    batchId: newShortId(),
    ...selection,
    repeats,
    total: count * repeats,
    models: start.models,
    settings: { ...settings, ...(tags.length > 0 && { tags }), ...(start.apps && { apps: start.apps }) },
  };
  const state = {
    status: "running",
    runner,
    replayed,
    commit,
    suiteFile: suite.path,
    createdAt: now,
    heartbeatAt: now,
  } as const;
  const { judge: _, maxCost: __, ...providers } = start.models;
  const { timeout, retries } = suite.definition;
  const setting = { ...providers, inputName: dataset.names.input, timeout, retries };
  const lanes: Lane[] = [];
  for (const candidate of compiled.candidates) {
    const version = await ensureAppVersion(tx, projectId, candidate.app.name, candidate.app.definition);
    await storeKnowledge(tx, projectId, candidate.app);
    if (start.isOperators) await trustVersion(tx, version.id, setting, { unlessReleased: true });
    // A judge may take its model from the app, so each run has its own versions.
    const checks = [];
    for (const check of candidate.checks) checks.push(await ensureCheckVersion(tx, projectId, check));
    const run = {
      id: newShortId(),
      number: await takeRunNumber(tx, projectId),
      appVersionId: version.id,
      knowledge: knowledgeSeenBy(candidate.app),
      checks,
      ...common,
      ...state,
    };
    lanes.push({ candidate, run: only(await tx.insert(runTables(tx).runs).values(run).returning()) });
  }
  return { projectId, runs: lanes.map(({ run }) => run), lanes, synced };
}

/** Takes over the suite's last unfinished runs. They go on with the cases and repeats that they began with. */
export async function resumeBatch(tx: Tx, { suite, compiled, tags, runner }: Start): Promise<Batch> {
  const project = await findProject(tx, suite.project);
  const batch = project ? await lastUnfinishedBatch(tx, project.id, suite) : [];
  if (!project || batch.length === 0) {
    throw new UserError(`${shownPath(suite.path)} has no unfinished run to resume. Run it without --resume.`);
  }
  const { apps, appVersions } = appTables(tx);
  const refuse = (what: string, run: StoredRun): UserError =>
    new UserError(
      `${what} since run ${run.number} began, so its results would not belong together. ` +
        "Undo the change and pass the same flags, or run without --resume: cached replies are not paid for again.",
    );

  const lanes: Lane[] = [];
  for (const run of batch) {
    if (canonicalJson(run.settings.tags ?? []) !== canonicalJson(tags))
      throw refuse("--tag has changed", run);
    const version = only(
      await tx
        .select({ name: apps.name, hash: appVersions.hash })
        .from(appVersions)
        .innerJoin(apps, eq(apps.id, appVersions.appId))
        .where(eq(appVersions.id, run.appVersionId)),
    );
    const candidate = compiled.candidates.find(
      ({ app }) => app.name === version.name && hashOf(app.definition) === version.hash,
    );
    if (!candidate && run.status === "finished") continue;
    if (!candidate) throw refuse(`The app "${version.name}" has changed or been left out`, run);
    if (canonicalJson(run.checks.map(hashOfCheck)) !== canonicalJson(candidate.checks.map(hashOfCheck)))
      throw refuse("The checks have changed", run);
    await keepToKnowledge(candidate.app, run.knowledge);
    lanes.push({ run, candidate });
  }
  const { runs } = runTables(tx);
  await tx
    .update(runs)
    .set({ runner, status: "running", stopReason: null, heartbeatAt: new Date() })
    .where(
      and(
        inArray(
          runs.id,
          batch.map(({ id }) => id),
        ),
        ne(runs.status, "finished"),
      ),
    );
  return { projectId: project.id, runs: batch, lanes };
}

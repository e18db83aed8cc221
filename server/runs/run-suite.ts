import { execFile } from "node:child_process";
import { dirname, resolve } from "node:path";
import type { RunSettings } from "../../shared/suite.ts";
import type { Environment } from "../base/environment.ts";
import { newShortId } from "../base/identity.ts";
import { columnsBeyondFile } from "../datasets/cases.ts";
import { findDataset, getDataset } from "../datasets/datasets.ts";
import type { Side } from "../datasets/sync.ts";
import type { StoredDataset } from "../datasets/tables.ts";
import type { Db } from "../db/types.ts";
import { recordedKnowledge, withoutKept } from "../knowledge/run-store.ts";
import { type KnowledgeStore, storedKnowledge } from "../knowledge/store.ts";
import { storedCache } from "../models/cache.ts";
import { ModelClient } from "../models/client.ts";
import { Recordings } from "../models/recordings.ts";
import { findProject, getProject } from "../projects/projects.ts";
import { type CompileOptions, compileSuite } from "../suites/compile.ts";
import type { Suite } from "../suites/suite-file.ts";
import { Budget, type OverBudget } from "./budget.ts";
import { freezeModels } from "./frozen-models.ts";
import { rerunCases } from "./rerun.ts";
import { type Execution, execute } from "./runner.ts";
import { type Batch, resumeBatch, startBatch } from "./start.ts";
import { databaseRunStore, type NewResult } from "./store.ts";
import { withChosenChecks, withChosenOwnChecks } from "./tags.ts";

export interface RunOptions
  extends Partial<RunSettings>,
    Pick<CompileOptions, "apps" | "model" | "baseUrl" | "appVersion" | "replay"> {
  /** In lower case and in order, so that two runs of one stage have equal lists. */
  tags?: string[];
  cache: boolean;
  record?: boolean;
  resume?: boolean;
  prefer?: Side;
  environment: Environment;
  signal: AbortSignal;
  /** Told the apps' names before anything is stored or called. It may refuse the run. */
  onCompiled?: (apps: string[]) => Promise<void>;
  onStart?: (batch: Batch) => Promise<void>;
  onResult?: (result: NewResult) => void;
}

export interface Outcome extends Batch {
  /** What ended the runs early, if anything did. */
  stoppedBy?: unknown;
  recorded?: { file: string; replies: number };
  /** Why the cost cap is broken, if it is. */
  overBudget(): OverBudget | undefined;
  /** Asks these cases of a run again, without the cache, and stores nothing. `round` counts from 0. */
  rerun(runId: string, caseIds: string[], round: number): Promise<NewResult[]>;
}

function gitCommit(folder: string): Promise<string | null> {
  return new Promise((done) => {
    execFile("git", ["rev-parse", "HEAD"], { cwd: folder }, (error, stdout) =>
      done(error ? null : stdout.trim()),
    );
  });
}

export async function storedDataset(db: Db, suite: Suite): Promise<StoredDataset | undefined> {
  if (!suite.cases) return getDataset(db, (await getProject(db, suite.project)).id, suite.dataset);
  const project = await findProject(db, suite.project);
  return project && findDataset(db, project.id, suite.dataset);
}

/** What templates may read: the file's columns, and those of the cases that only the database holds. */
export async function columnsOf(
  db: Db,
  suite: Suite,
): Promise<Pick<CompileOptions, "names" | "columns" | "hasInput">> {
  const dataset = await storedDataset(db, suite);
  const source = suite.cases?.source;
  return {
    names: source?.names ?? dataset?.names ?? {},
    columns: source
      ? [...source.columns, ...(dataset ? await columnsBeyondFile(db, dataset.id) : [])]
      : (dataset?.columns ?? []),
    hasInput: !source || source.names.input !== undefined || source.hasTurns || source.hasAttachments,
  };
}

export async function recordingsOf(
  suite: Suite,
  { record, replay }: Pick<RunOptions, "record" | "replay">,
): Promise<Recordings | undefined> {
  if (!record && !replay) return undefined;
  const file = suite.definition.recordings;
  if (!file) {
    const message = `--${record ? "record" : "replay"} needs a file. Add "recordings: replies.jsonl" to the suite`;
    throw suite.locate({ path: [], message });
  }
  return Recordings.open(resolve(dirname(suite.path), file), record ? "record" : "replay");
}

async function knowledgeOf(
  db: Db,
  suite: Suite,
  { cache, record, replay }: RunOptions,
): Promise<KnowledgeStore> {
  const store = storedKnowledge(db, suite.project);
  const file = suite.definition.recordings;
  if (!file || !(record || replay)) return cache ? store : withoutKept(store);
  return recordedKnowledge(store, resolve(dirname(suite.path), file), record ? "record" : "replay");
}

/** Runs a suite and stores its results. A fault that can be found beforehand is thrown, with nothing stored. */
export async function runSuite(db: Db, suite: Suite, options: RunOptions): Promise<Outcome> {
  const { definition } = suite;
  const {
    environment,
    signal,
    onResult,
    tags = [],
    record = false,
    replay = false,
    resume = false,
  } = options;
  const commit = gitCommit(dirname(suite.path));
  const settings: RunSettings = {
    concurrency: options.concurrency ?? definition.concurrency,
    repeats: options.repeats ?? definition.repeats,
    timeout: options.timeout ?? definition.timeout,
    retries: options.retries ?? definition.retries,
  };
  const columns = await columnsOf(db, suite);
  const knowledge = await knowledgeOf(db, suite, options);
  const compiled = withChosenOwnChecks(
    await compileSuite(withChosenChecks(suite, tags), { ...options, ...columns, knowledge }),
    tags,
  );
  const recordings = await recordingsOf(suite, options);
  await options.onCompiled?.(compiled.candidates.map(({ app }) => app.name));

  const runner = newShortId();
  const start = {
    suite,
    compiled,
    settings,
    tags,
    apps: options.apps,
    runner,
    replayed: replay,
    commit: await commit,
    models: freezeModels(definition, options),
    prefer: options.prefer,
    isOperators: true,
  };
  signal.throwIfAborted();
  const batch = await db.tx((tx) => (resume ? resumeBatch(tx, start) : startBatch(tx, start)));
  await options.onStart?.(batch);

  const budget = new Budget(definition.gate?.max_cost);
  if (resume) await budget.countStored(db, batch.runs);
  const cache = options.cache && !replay ? storedCache(db, batch.projectId) : undefined;
  const uncached = { environment, prices: definition.prices, replay: replay ? recordings : undefined };
  let hasErrors = false;
  const execution: Execution = {
    lanes: batch.lanes.filter(({ run }) => run.status !== "finished"),
    store: databaseRunStore(db, batch.projectId, runner),
    names: columns.names,
    recordedColumns: compiled.recordedColumns,
    models: new ModelClient({ ...uncached, cache, record: record ? recordings : undefined }),
    environment,
    settings,
    signal: AbortSignal.any([signal, budget.signal]),
    onResult: (saved) => {
      hasErrors ||= saved.result.status === "error";
      budget.count(saved.log);
      onResult?.(saved);
    },
  };
  const { stoppedBy } = await execute(execution);
  await cache?.flush();

  const outcome: Outcome = {
    ...batch,
    stoppedBy,
    overBudget: () => budget.exceeded,
    async rerun(runId, caseIds, round) {
      const lane = batch.lanes.find(({ run }) => run.id === runId);
      if (!lane) return [];
      const models = new ModelClient(uncached);
      const again: Execution = { ...execution, models, onResult: ({ log }) => budget.count(log) };
      return rerunCases(again, lane, caseIds, round % lane.run.repeats);
    },
  };
  if (!record || !recordings) return outcome;
  // Only a run of the whole suite shows which replies are no longer needed.
  const prune = !stoppedBy && !hasErrors && !resume && !options.apps && tags.length === 0;
  return { ...outcome, recorded: { file: recordings.name, replies: await recordings.save({ prune }) } };
}

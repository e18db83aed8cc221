import { execFile } from "node:child_process";
import { dirname, resolve } from "node:path";
import type { RunSettings } from "../../../shared/runs/suite.ts";
import type { Environment } from "../../base/environment.ts";
import { newShortId } from "../../base/identity.ts";
import { type DatasetOutline, outlineDataset } from "../../datasets/operations.ts";
import type { Side } from "../../datasets/sync/sync.ts";
import { only } from "../../db/types.ts";
import { recordedKnowledge, withoutKept } from "../../knowledge/run-store.ts";
import { type KnowledgeStore, storedKnowledge } from "../../knowledge/store.ts";
import { cacheOf } from "../../models/cache.ts";
import { ModelClient } from "../../models/client.ts";
import { Recordings } from "../../models/recordings.ts";
import type { Store } from "../../projects/store.ts";
import { type CompileOptions, compileSuite } from "../../suites/compile.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { Budget, type OverBudget } from "../budget.ts";
import { freezeModels } from "../frozen-models.ts";
import { type Execution, execute } from "../runner.ts";
import { type NewResult, runStoreOf } from "../store.ts";
import { withChosenChecks, withChosenOwnChecks } from "../tags.ts";
import { type Batch, startBatch } from "./batch.ts";
import { rerunCases } from "./rerun.ts";
import { resumeBatch } from "./resume.ts";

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

export interface SuiteOutcome extends Batch {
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

export function outlineOf(store: Store, { dataset, cases }: Suite): Promise<DatasetOutline | undefined> {
  return store.call(outlineDataset, { dataset, hasFile: cases !== undefined });
}

/** What templates may read: the file's columns, and those of the cases that only the database holds. */
export function columnsOf(
  suite: Suite,
  held: DatasetOutline | undefined,
): Pick<CompileOptions, "names" | "columns" | "hasInput"> {
  const source = suite.cases?.source;
  return {
    names: source?.names ?? held?.names ?? {},
    columns: [...(source?.columns ?? []), ...(held?.columns ?? [])],
    hasInput: !source || source.names.input !== undefined || source.hasTurns || source.hasAttachments,
  };
}

export async function knowledgeIn(store: Store): Promise<KnowledgeStore> {
  if (store.db) return storedKnowledge(store.db, store.project);
  return (await import("../../knowledge/remote-store.ts")).remoteKnowledge(store);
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

function knowledgeOf(
  store: KnowledgeStore,
  suite: Suite,
  { cache, record, replay }: RunOptions,
): KnowledgeStore | Promise<KnowledgeStore> {
  const file = suite.definition.recordings;
  if (!file || !(record || replay)) return cache ? store : withoutKept(store);
  return recordedKnowledge(store, resolve(dirname(suite.path), file), record ? "record" : "replay");
}

/** Runs a suite and stores its results. A fault that can be found beforehand is thrown, with nothing stored. */
export async function runSuite(store: Store, suite: Suite, options: RunOptions): Promise<SuiteOutcome> {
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
  const held = await outlineOf(store, suite);
  const columns = columnsOf(suite, held);
  const knowledge = await knowledgeOf(await knowledgeIn(store), suite, options);
  const compiled = withChosenOwnChecks(
    await compileSuite(withChosenChecks(suite, tags), { ...options, ...columns, knowledge }),
    tags,
  );
  const recordings = await recordingsOf(suite, options);
  await options.onCompiled?.(compiled.candidates.map(({ app }) => app.name));

  const runner = newShortId();
  const start = {
    ...{ compiled, held, runner },
    settings: {
      ...settings,
      ...(tags.length > 0 && { tags }),
      ...(options.apps && { apps: options.apps }),
      ...(!options.cache && { cache: false }),
    },
    replayed: replay,
    commit: await commit,
    models: freezeModels(definition, options),
    prefer: options.prefer,
  };
  signal.throwIfAborted();
  const batch: Batch = resume
    ? await resumeBatch(store, suite, { compiled, tags, replay, baseUrl: start.models.baseUrl, runner })
    : await startBatch(store, suite, start);
  const { projectId, settings: begunWith } = only(batch.runs);
  await options.onStart?.(batch);

  const budget = new Budget(definition.gate?.max_cost);
  budget.countStored(batch.cost ?? 0);
  const usesCache = options.cache && begunWith.cache !== false && !replay;
  const cache = usesCache ? await cacheOf(store, projectId) : undefined;
  const uncached = { environment, prices: definition.prices, replay: replay ? recordings : undefined };
  let hasErrors = false;
  const execution: Execution = {
    lanes: batch.lanes.filter(({ run }) => run.status !== "finished"),
    store: await runStoreOf(store, projectId, runner),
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

  const outcome: SuiteOutcome = {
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

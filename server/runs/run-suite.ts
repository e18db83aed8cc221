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
import { storedCache } from "../models/cache.ts";
import { ModelClient } from "../models/client.ts";
import { Recordings } from "../models/recordings.ts";
import { findProject, getProject } from "../projects/projects.ts";
import { type CompileOptions, compileSuite } from "../suites/compile.ts";
import type { Suite } from "../suites/suite-file.ts";
import { freezeModels } from "./frozen-models.ts";
import { execute } from "./runner.ts";
import { type Batch, resumeBatch, startBatch } from "./start.ts";
import { databaseRunStore, type NewResult } from "./store.ts";

export interface RunOptions
  extends Partial<RunSettings>,
    Pick<CompileOptions, "apps" | "model" | "baseUrl" | "appVersion" | "replay"> {
  cache: boolean;
  record?: boolean;
  resume?: boolean;
  prefer?: Side;
  environment: Environment;
  signal: AbortSignal;
  onStart?: (batch: Batch) => Promise<void>;
  onResult?: (result: NewResult) => void;
}

export interface Outcome extends Batch {
  /** What ended the runs early, if anything did. */
  stoppedBy?: unknown;
  recorded?: { file: string; replies: number };
}

function gitCommit(folder: string): Promise<string | null> {
  return new Promise((done) => {
    execFile("git", ["rev-parse", "HEAD"], { cwd: folder }, (error, stdout) =>
      done(error ? null : stdout.trim()),
    );
  });
}

async function storedDataset(db: Db, suite: Suite): Promise<StoredDataset | undefined> {
  if (!suite.cases) return getDataset(db, (await getProject(db, suite.project)).id, suite.dataset);
  const project = await findProject(db, suite.project);
  return project && findDataset(db, project.id, suite.dataset);
}

/** What templates may read: the file's columns, and those of the cases that only the database holds. */
async function columnsOf(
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

async function recordingsOf(suite: Suite, { record, replay }: RunOptions): Promise<Recordings | undefined> {
  if (!record && !replay) return undefined;
  const file = suite.definition.recordings;
  if (!file) {
    const message = `--${record ? "record" : "replay"} needs a file. Add "recordings: replies.jsonl" to the suite`;
    throw suite.locate({ path: [], message });
  }
  return Recordings.open(resolve(dirname(suite.path), file), record ? "record" : "replay");
}

/** Runs a suite and stores its results. A fault that can be found beforehand is thrown, with nothing stored. */
export async function runSuite(db: Db, suite: Suite, options: RunOptions): Promise<Outcome> {
  const { definition } = suite;
  const { environment, signal, onResult, record = false, replay = false, resume = false } = options;
  const commit = gitCommit(dirname(suite.path));
  const settings: RunSettings = {
    concurrency: options.concurrency ?? definition.concurrency,
    repeats: options.repeats ?? definition.repeats,
    timeout: options.timeout ?? definition.timeout,
    retries: options.retries ?? definition.retries,
  };
  const columns = await columnsOf(db, suite);
  const compiled = await compileSuite(suite, { ...options, ...columns });
  const recordings = await recordingsOf(suite, options);

  const runner = newShortId();
  const start = {
    suite,
    compiled,
    settings,
    runner,
    replayed: replay,
    commit: await commit,
    models: freezeModels(definition, options),
    prefer: options.prefer,
  };
  signal.throwIfAborted();
  const batch = await db.tx((tx) => (resume ? resumeBatch(tx, start) : startBatch(tx, start)));
  await options.onStart?.(batch);

  const cache = options.cache && !replay ? storedCache(db, batch.projectId) : undefined;
  const models = new ModelClient({
    environment,
    prices: definition.prices,
    cache,
    [replay ? "replay" : "record"]: recordings,
  });
  let hasErrors = false;
  const { stoppedBy } = await execute({
    lanes: batch.lanes,
    store: databaseRunStore(db, batch.projectId, runner),
    names: columns.names,
    recordedColumns: compiled.recordedColumns,
    models,
    environment,
    settings,
    signal,
    onResult: (saved) => {
      hasErrors ||= saved.result.status === "error";
      onResult?.(saved);
    },
  });
  await cache?.flush();
  if (!record || !recordings) return { ...batch, stoppedBy };
  // Only a run of the whole suite shows which replies are no longer needed.
  const prune = !stoppedBy && !hasErrors && !resume && !options.apps;
  return {
    ...batch,
    stoppedBy,
    recorded: { file: recordings.name, replies: await recordings.save({ prune }) },
  };
}

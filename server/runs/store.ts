import { and, eq, inArray } from "drizzle-orm";
import { FatalCallError } from "../base/calls.ts";
import { type AttachmentContents, attachmentContents } from "../datasets/attachments/for-runs.ts";
import { listRevisions, readRevisions, type StoredCase } from "../datasets/cases.ts";
import { batched } from "../db/batch.ts";
import type { Db, Tx } from "../db/types.ts";
import { insertLogs, type NewLog } from "../logs/logs.ts";
import type { Store } from "../projects/store.ts";
import { runTables, type StoredResult, type StoredRun } from "./tables.ts";

export interface NewResult {
  result: StoredResult;
  log: NewLog;
}

export interface PendingCase extends StoredCase {
  position: number;
  /** The repeats that have no result yet. */
  repeats: number[];
}

/** All that the runner needs of storage. */
export interface RunStore {
  attachments: AttachmentContents;
  cases(run: StoredRun): AsyncIterable<Omit<PendingCase, "repeats">>;
  pending(run: StoredRun): AsyncIterable<PendingCase>;
  /** Resolves once the result is committed. It fails if the run has been deleted or resumed elsewhere. */
  save(result: NewResult): Promise<void>;
  /** Resolves once what was saved is on disk. Absent where `save` itself waits for that. */
  synced?(): Promise<void>;
  /** Shows that these runs are alive while no result arrives. */
  beat(runIds: string[]): Promise<void>;
  /** Without a reason, the run is finished. */
  end(run: StoredRun, stopReason?: string): Promise<void>;
}

/** A runner beats this often. One that has been silent for several beats is taken to have died. */
export const HEARTBEAT_MS = 3000;

/** Beats, and keeps other writers from these runs until the transaction ends. */
export async function holdRuns(tx: Tx, runner: string, runIds: string[]): Promise<void> {
  const { runs } = runTables(tx);
  const held = await tx
    .update(runs)
    .set({ heartbeatAt: new Date() })
    .where(and(inArray(runs.id, runIds), eq(runs.runner, runner)))
    .returning({ id: runs.id });
  if (held.length < runIds.length)
    throw new FatalCallError("The run was deleted, or resumed by another process.");
}

export async function insertResults(tx: Tx, items: NewResult[]): Promise<void> {
  const { results } = runTables(tx);
  await insertLogs(
    tx,
    items.map(({ log }) => log),
  );
  await tx.insertMany(
    results,
    items.map(({ result }) => result),
  );
}

/** Tells which repeats of a case have no result yet. */
export async function repeatsLeft(db: Db, run: StoredRun): Promise<(revision: number) => number[]> {
  const { results } = runTables(db);
  const saved = await db
    .select({ revision: results.revision, repeat: results.repeat })
    .from(results)
    .where(eq(results.runId, run.id));
  const done = new Set(saved.map(({ revision, repeat }) => revision * run.repeats + repeat));
  const repeats = [...Array(run.repeats).keys()];
  return (revision) => repeats.filter((repeat) => !done.has(revision * run.repeats + repeat));
}

export function databaseRunStore(db: Db, projectId: number, runner: string): RunStore {
  const { runs } = runTables(db);

  async function write(tx: Tx, items: NewResult[]): Promise<void> {
    await holdRuns(tx, runner, [...new Set(items.map(({ result }) => result.runId))]);
    await insertResults(tx, items);
  }

  async function* cases(run: StoredRun): ReturnType<RunStore["cases"]> {
    let position = 0;
    for await (const batch of readRevisions(db, await listRevisions(db, run))) {
      for (const item of batch) yield { position: ++position, ...item };
    }
  }

  return {
    attachments: attachmentContents(db, projectId),
    cases,

    async *pending(run) {
      const leftOf = await repeatsLeft(db, run);
      for await (const item of cases(run)) {
        const repeats = leftOf(item.revision);
        if (repeats.length > 0) yield { repeats, ...item };
      }
    },

    save: batched(db, write, { syncsLater: true }),
    synced: () => db.synced(),

    beat: (runIds) => db.tx((tx) => holdRuns(tx, runner, runIds)),

    async end(run, stopReason) {
      const ending = stopReason
        ? ({ status: "stopped", stopReason } as const)
        : ({ status: "finished", finishedAt: new Date() } as const);
      await db.tx((tx) =>
        tx
          .update(runs)
          .set(ending)
          .where(and(eq(runs.id, run.id), eq(runs.runner, runner))),
      );
    },
  };
}

export async function runStoreOf(store: Store, projectId: number, runner: string): Promise<RunStore> {
  if (store.db) return databaseRunStore(store.db, projectId, runner);
  return (await import("./client/run-store.ts")).remoteRunStore(store, runner);
}

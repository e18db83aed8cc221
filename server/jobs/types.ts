import type { Db } from "../db/types.ts";
import type { Operator } from "../operator/operator.ts";

export interface JobContext {
  db: Db;
  operator: Operator;
  jobs: JobQueue;
  /** Aborts when the process is shutting down. */
  signal: AbortSignal;
}

export interface Turn extends JobContext {
  /** This job no longer counts towards `concurrency`, so the process may start another while it finishes. */
  makeRoom(): void;
}

/**
 * Work that no request waits for. A job may be run twice, or lost with its process, so what is still to do
 * stands in its own tables, and a job with `everySeconds` finds it again.
 */
export interface Job<Data = undefined> {
  name: string;
  /** Runs it this often, with no data, on one process at a time. */
  everySeconds?: number;
  /** How many one process works on at once. Default: 1. */
  concurrency?: number;
  work(data: Data, context: Turn): Promise<void>;
}

export type JobWatcher = (name: string, outcome: "done" | "failed", seconds: number) => void;

export interface JobQueue {
  /** Resolves once the job is queued. One with the name and data of another that is still waiting is dropped. */
  send<Data>(job: Job<Data>, data: Data): Promise<void>;
  /** Aborts the jobs under way, and waits for them. */
  stop(): Promise<void>;
}

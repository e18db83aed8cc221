import { AsyncResource } from "node:async_hooks";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { codeOf, UserError } from "../../shared/errors.ts";
import type { SqliteConnection } from "./sqlite-connection.ts";
import { type Tx, type TxOptions, writerOf } from "./types.ts";

const LONGEST_WAIT_MS = 60_000;

interface Job extends TxOptions {
  work: (tx: Tx) => Promise<unknown>;
  resolve: (value: unknown) => void;
  reject: (error: unknown) => void;
  queuedAt: number;
}

function busy(): UserError {
  const message = `The database has been busy with another write for ${LONGEST_WAIT_MS / 1000} s. Try again.`;
  return new UserError(message, "unavailable");
}

/** Retries `attempt` while another process holds the lock. SQLite's own wait would block the event loop. */
export async function whenUnlocked<Value>(attempt: () => Value): Promise<Value> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!codeOf(error)?.startsWith("SQLITE_BUSY")) throw error;
      if (Date.now() > deadline) throw busy();
      await sleep(1 + Math.random() * 4);
    }
  }
}

/**
 * The one writer of a process, with group commit: the transactions that are waiting share one sync to disk.
 * Each has its own savepoint, so one that fails takes no other with it.
 */
export class SqliteWriter {
  readonly #connection: SqliteConnection;
  readonly #tx: Tx;
  #queue: Job[] = [];
  #draining: Promise<void> | undefined;
  #syncsLater = false;

  constructor(connection: SqliteConnection) {
    this.#connection = connection;
    this.#tx = {
      ...writerOf(connection.orm, "sqlite"),
      insertMany: async (table, rows, options) =>
        connection.insertMany(table, rows, options?.skipConflicts ?? false),
      lock: async () => {},
    };
  }

  tx<Value>(work: (tx: Tx) => Promise<Value>, options?: TxOptions): Promise<Value> {
    // The work runs in the writer's loop, yet must see its own caller's context, such as who is acting.
    const caller = new AsyncResource("transaction");
    return new Promise((resolve, reject) => {
      this.#queue.push({
        work: (tx) => caller.runInAsyncScope(work, null, tx),
        resolve: resolve as Job["resolve"],
        reject,
        queuedAt: Date.now(),
        syncsLater: options?.syncsLater,
      });
      this.#draining ??= this.#drain();
    });
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    // A transaction that waits for another would wait for ever. This turns that into an error.
    const watchdog = setInterval(() => this.#refuseOverdue(), 1000);
    while (this.#queue.length > 0) {
      await nextTurn();
      await this.#commitGroup();
    }
    clearInterval(watchdog);
    this.#draining = undefined;
  }

  #refuseOverdue(): void {
    while (this.#queue[0] && Date.now() - this.#queue[0].queuedAt > LONGEST_WAIT_MS) {
      this.#queue.shift()?.reject(busy());
    }
  }

  /** Takes the jobs that are waiting. Their commit waits for the disk unless every one of them syncs later. */
  #begin(): Job[] {
    const syncsLater = this.#queue.every((job) => job.syncsLater);
    if (syncsLater !== this.#syncsLater)
      this.#connection.raw.pragma(`synchronous = ${syncsLater ? "NORMAL" : "FULL"}`);
    this.#syncsLater = syncsLater;
    this.#run("begin immediate");
    return this.#queue.splice(0);
  }

  async #commitGroup(): Promise<void> {
    let group: Job[] | undefined;
    try {
      group = await whenUnlocked(() => this.#begin());
      const replies: (() => void)[] = [];
      for (const job of group) replies.push(await this.#attempt(job, group.length === 1));
      this.#run("commit");
      for (const reply of replies) reply();
    } catch (error) {
      if (this.#connection.raw.inTransaction) this.#run("rollback");
      for (const job of group ?? this.#queue.splice(0)) job.reject(error);
    }
  }

  /** Runs one job, and gives the reply that it is owed once the group has been committed. */
  async #attempt(job: Job, isAlone: boolean): Promise<() => void> {
    // A savepoint copies each page that is changed, and with no other job to spare, the rollback does its work.
    if (isAlone) return job.resolve.bind(null, await job.work(this.#tx));
    this.#run("savepoint job");
    try {
      const value = await job.work(this.#tx);
      this.#run("release job");
      return () => job.resolve(value);
    } catch (error) {
      // On some faults, such as a full disk, SQLite has rolled back the whole group by itself.
      if (!this.#connection.raw.inTransaction) throw error;
      this.#run("rollback to job");
      this.#run("release job");
      return () => job.reject(error);
    }
  }

  #run(sql: string): void {
    this.#connection.prepare(sql).run();
  }
}

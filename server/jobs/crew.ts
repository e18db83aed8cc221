import { setMaxListeners } from "node:events";
import { messageOf } from "../../shared/errors.ts";
import { tell } from "../base/output.ts";
import { causeOf } from "../db/outage.ts";
import type { Job, JobContext, JobWatcher } from "./types.ts";

/** The jobs that this process has under way, whichever queue they came from. */
export class Crew {
  readonly #stopping = new AbortController();
  readonly #working = new Set<Promise<void>>();
  readonly #counted = new Map<string, number>();
  readonly #lastFaults = new Map<string, string>();
  readonly #onEnd: JobWatcher | undefined;
  readonly signal = this.#stopping.signal;

  constructor(onEnd?: JobWatcher) {
    this.#onEnd = onEnd;
    setMaxListeners(0, this.signal);
  }

  hasRoomFor(job: Job<never>): boolean {
    return !this.signal.aborted && (this.#counted.get(job.name) ?? 0) < (job.concurrency ?? 1);
  }

  /** Resolves when the job has ended, well or not. `onRoom` is called once it no longer counts. */
  start<Data>(
    job: Job<Data>,
    data: Data,
    given: Omit<JobContext, "signal">,
    onRoom: () => void,
  ): Promise<void> {
    const count = (change: number): void =>
      void this.#counted.set(job.name, (this.#counted.get(job.name) ?? 0) + change);
    let counts = true;
    const makeRoom = (): void => {
      if (!counts) return;
      counts = false;
      count(-1);
      onRoom();
    };
    count(1);
    const subject = `The job "${job.name}" failed`;
    const start = performance.now();
    const seconds = (): number => (performance.now() - start) / 1000;
    const work = Promise.resolve()
      .then(() => job.work(data, { ...given, signal: this.signal, makeRoom }))
      .then(
        () => {
          this.#onEnd?.(job.name, "done", seconds());
          this.clear(subject);
        },
        (error: unknown) => {
          this.#onEnd?.(job.name, "failed", seconds());
          this.report(subject, error, job.name);
        },
      )
      .finally(() => {
        this.#working.delete(work);
        makeRoom();
      });
    this.#working.add(work);
    return work;
  }

  /** Says a fault once, however often it repeats, as some jobs run every second. */
  report(subject: string, error: unknown, job?: string): void {
    const fault = messageOf(causeOf(error));
    if (!this.signal.aborted && this.#lastFaults.get(subject) !== fault)
      tell("error", `${subject}: ${fault}`, { job });
    this.#lastFaults.set(subject, fault);
  }

  clear(subject: string): void {
    this.#lastFaults.delete(subject);
  }

  async stop(): Promise<void> {
    this.#stopping.abort(new Error("The server was stopped."));
    await Promise.all(this.#working);
  }
}

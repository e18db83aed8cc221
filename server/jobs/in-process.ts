import { messageOf } from "../../shared/errors.ts";
import type { Job, JobContext, JobQueue } from "./types.ts";

interface Line {
  /** By the JSON of their data. */
  waiting: Map<string, unknown>;
  working: Set<Promise<void>>;
}

/** SQLite has one server, so its jobs need no shared queue. */
export function startJobsInProcess(all: Job<never>[], given: Pick<JobContext, "db" | "operator">): JobQueue {
  const stopping = new AbortController();
  const { signal } = stopping;
  const lines = new Map<string, Line>();

  function advance(job: Job<unknown>, line: Line): void {
    for (const [key, data] of line.waiting) {
      if (signal.aborted || line.working.size >= (job.concurrency ?? 1)) return;
      line.waiting.delete(key);
      const work = job
        .work(data, { ...given, jobs, signal })
        .catch((error: unknown) => {
          const fault = error instanceof Error ? (error.cause ?? error) : error;
          if (!signal.aborted) console.error(`The job "${job.name}" failed: ${messageOf(fault)}`);
        })
        .finally(() => {
          line.working.delete(work);
          advance(job, line);
        });
      line.working.add(work);
    }
  }

  const jobs: JobQueue = {
    async send(job, data) {
      const line: Line = lines.get(job.name) ?? { waiting: new Map(), working: new Set() };
      lines.set(job.name, line);
      line.waiting.set(JSON.stringify(data ?? null), data);
      advance(job, line);
    },
    async stop() {
      stopping.abort(new Error("The server was stopped."));
      for (const timer of timers) clearInterval(timer);
      await Promise.all([...lines.values()].flatMap(({ working }) => [...working]));
    },
  };

  const timers = all.flatMap((job) => {
    if (job.everySeconds === undefined) return [];
    const tick = (): void => void jobs.send(job as Job, undefined);
    tick();
    return setInterval(tick, job.everySeconds * 1000);
  });
  return jobs;
}

import type { Crew } from "./crew.ts";
import type { Job, JobContext, JobQueue } from "./types.ts";

/** SQLite has one server, so its jobs need no shared queue. */
export function startJobsInProcess(
  all: Job<never>[],
  given: Pick<JobContext, "db" | "operator">,
  crew: Crew,
): JobQueue {
  /** For each job's name, its data by their JSON. */
  const lines = new Map<string, Map<string, unknown>>();

  function advance(job: Job<unknown>, waiting: Map<string, unknown>): void {
    for (const [key, data] of waiting) {
      if (!crew.hasRoomFor(job)) return;
      waiting.delete(key);
      // SQLite answers at once, so jobs that send jobs would otherwise never let a request in.
      void crew.start(job, data, { ...given, jobs }, () => setImmediate(advance, job, waiting));
    }
  }

  const jobs: JobQueue = {
    async send(job, data) {
      const waiting = lines.get(job.name) ?? new Map<string, unknown>();
      lines.set(job.name, waiting.set(JSON.stringify(data ?? null), data));
      advance(job, waiting);
    },
    async stop() {
      for (const timer of timers) clearInterval(timer);
      await crew.stop();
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

import { setTimeout as sleep } from "node:timers/promises";
import type PgBoss from "pg-boss";
import { hashOf } from "../base/identity.ts";
import type { Db } from "../db/types.ts";
import type { Crew } from "./crew.ts";
import type { Job, JobContext, JobQueue } from "./types.ts";

const SLOWEST_POLL_MS = 1000;
/** Where there has just been a job, there will often be another. */
const QUICKEST_POLL_MS = 25;

/** Jobs find their own lost work again, so none is retried, and old ones are of no use. */
const QUEUE = { policy: "short", retryLimit: 0, expireInSeconds: 3600, retentionMinutes: 24 * 60 } as const;
const HISTORY_SECONDS = 3600;

type Payload = { data?: unknown };
type Executor = Required<Pick<Db, "executeSql">>;

function queueOf({ name }: Job<never>): string {
  return name.replace(/[^\w-]+/g, "-");
}

/** Remembers what `make` gives, unless it fails. */
function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

/** Every process on the database takes from the same queues. It returns at once, and sets them up meanwhile. */
export function startJobsOnPostgres(
  all: Job<never>[],
  given: Pick<JobContext, "db" | "operator">,
  executor: Executor,
  crew: Crew,
): JobQueue {
  const { db } = given;
  const { signal } = crew;
  const subject = "The queue of jobs cannot be reached, and will be tried again";
  const wakers = new Map<string, () => void>();
  const queues = new Map<string, () => Promise<PgBoss>>();
  let started: PgBoss | undefined;

  /** Creating a queue alters a table that all share, and two at once can deadlock. */
  async function alone(work: () => Promise<unknown>): Promise<void> {
    const place = await db.places.take("job set-up", 1, signal);
    await work().finally(place.leave);
  }

  const start = once(async () => {
    const { default: Boss } = await import("pg-boss");
    const boss = new Boss({
      db: executor,
      schedule: false,
      archiveCompletedAfterSeconds: HISTORY_SECONDS,
      deleteAfterSeconds: HISTORY_SECONDS,
    });
    boss.on("error", (error) => crew.report(subject, error));
    await alone(() => boss.start());
    started = boss;
    return boss;
  });

  function bossFor(job: Job<never>): Promise<PgBoss> {
    const name = queueOf(job);
    const create =
      queues.get(name) ??
      once(async () => {
        const boss = await start();
        if (!(await boss.getQueue(name))) await alone(() => boss.createQueue(name, { name, ...QUEUE }));
        return boss;
      });
    queues.set(name, create);
    return create();
  }

  async function enqueue(job: Job<never>, data: unknown, options?: PgBoss.SendOptions): Promise<void> {
    const boss = await bossFor(job);
    await boss.send(queueOf(job), { data }, { singletonKey: hashOf(data ?? null), ...options });
    wakers.get(job.name)?.();
  }

  /** A periodic job waits for the process that is still at its last round. */
  function onOneProcess(job: Job<unknown>): Job<unknown> {
    return {
      ...job,
      async work(data, turn) {
        if (job.everySeconds === undefined || data !== undefined) return job.work(data, turn);
        const place = await db.places.take(`job ${job.name}`, 1, signal, 500);
        await job.work(data, turn).finally(place.leave);
      },
    };
  }

  async function takeOne(job: Job<unknown>, onRoom: () => void): Promise<boolean> {
    const boss = await bossFor(job);
    const [taken] = await boss.fetch<Payload>(queueOf(job));
    if (!taken) return false;
    // A job is never given out twice, so its row is done with. One that is left active expires.
    void crew.start(onOneProcess(job), taken.data.data, { ...given, jobs }, onRoom);
    await boss.complete(queueOf(job), taken.id);
    return true;
  }

  async function keepTaking(job: Job<unknown>): Promise<void> {
    let pollMs = SLOWEST_POLL_MS;
    let nap = new AbortController();
    const wake = (): void => nap.abort();
    wakers.set(job.name, wake);
    while (!signal.aborted) {
      nap = new AbortController();
      const took =
        crew.hasRoomFor(job) && (await takeOne(job, wake).catch((error) => crew.report(subject, error)));
      pollMs =
        took && job.everySeconds === undefined ? QUICKEST_POLL_MS : Math.min(2 * pollMs, SLOWEST_POLL_MS);
      if (!took) await sleep(pollMs, undefined, { signal: nap.signal }).catch(() => {});
    }
  }

  /** Every process asks for a round at its start and in each period, and pg-boss keeps one for each period. */
  async function keepTicking(job: Job<never>, seconds: number): Promise<void> {
    let throttle: PgBoss.SendOptions | undefined;
    while (!signal.aborted) {
      const pauseMs = await enqueue(job, undefined, throttle).then(
        () => {
          crew.clear(subject);
          throttle = { singletonSeconds: Math.min(Math.ceil(seconds), HISTORY_SECONDS) };
          return seconds * 1000;
        },
        (error: unknown) => {
          crew.report(subject, error);
          return SLOWEST_POLL_MS;
        },
      );
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  }

  const jobs: JobQueue = {
    send: (job, data) => enqueue(job, data),
    async stop() {
      const ended = crew.stop();
      for (const wake of wakers.values()) wake();
      await Promise.all([ended, ...loops]);
      // One may have been fetched just as the others were told to stop.
      await crew.stop();
      await started?.stop({ graceful: false });
    },
  };

  const loops = (all as Job<unknown>[]).flatMap((job) => [
    keepTaking(job),
    ...(job.everySeconds === undefined ? [] : [keepTicking(job, job.everySeconds)]),
  ]);
  return jobs;
}

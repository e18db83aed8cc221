import { and, eq, not } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import type { Job, JobContext } from "../jobs/types.ts";
import { deliverAlerts } from "./alerts/alerts.ts";
import { takeArrivals } from "./checks/arrivals.ts";
import { mayBeSlow } from "./checks/needs.ts";
import { scoreNext } from "./checks/scoring.ts";
import { dueRows, noteFault } from "./checks/waiting.ts";
import { keepSchedules } from "./schedules.ts";
import { liveTables, type StoredLiveCheck } from "./tables.ts";

function activeChecks({ db }: JobContext, id?: string): Promise<StoredLiveCheck[]> {
  const { liveChecks } = liveTables(db);
  return db
    .select()
    .from(liveChecks)
    .where(and(not(liveChecks.paused), id === undefined ? undefined : eq(liveChecks.id, id)));
}

const isBackingOff = ({ retryAt }: StoredLiveCheck): boolean => retryAt !== null && retryAt > new Date();

async function sendIfDue({ db, jobs }: JobContext, check: StoredLiveCheck): Promise<void> {
  if (isBackingOff(check) || (await dueRows(db, check.id, 1)).length === 0) return;
  await jobs.send(mayBeSlow(check.source.definition) ? liveJudgeJob : liveRuleJob, { id: check.id });
}

/** One process at a time works on a check, some logs a turn, so that checks take turns. */
async function takeTurn({ id }: { id: string }, context: JobContext): Promise<void> {
  const place = await context.db.places.tryAny([`scoring ${id}`]);
  if (!place) return;
  try {
    for (const check of await activeChecks(context, id))
      if (!isBackingOff(check)) await scoreNext(context, check);
  } finally {
    await place.leave();
  }
  if (!context.signal.aborted)
    for (const check of await activeChecks(context, id)) await sendIfDue(context, check);
}

// Two queues, so that no rule waits behind a judge or behind code.
const liveRuleJob: Job<{ id: string }> = { name: "live-rule", concurrency: 2, work: takeTurn };
const liveJudgeJob: Job<{ id: string }> = { name: "live-judge", concurrency: 8, work: takeTurn };

const liveArrivalsJob: Job = {
  name: "live-arrivals",
  everySeconds: 1,
  async work(_, context) {
    const { db, jobs } = context;
    for (const check of await activeChecks(context)) {
      try {
        if (await takeArrivals(db, check)) await jobs.send(liveArrivalsJob, undefined);
        await sendIfDue(context, check);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        if (!isBackingOff(check)) await noteFault(db, check, error.message);
      }
    }
  },
};

export const schedulesJob: Job = {
  name: "schedules",
  everySeconds: 2,
  work: (_, turn) => keepSchedules(turn),
};
const alertsJob: Job = { name: "alerts", everySeconds: 2, work: (_, turn) => deliverAlerts(turn) };

export const LIVE_JOBS: Job<never>[] = [liveArrivalsJob, liveRuleJob, liveJudgeJob, schedulesJob, alertsJob];

import type { Db } from "../db/types.ts";
import { startJobs } from "../jobs/start.ts";
import type { JobQueue, JobWatcher } from "../jobs/types.ts";
import { holdProviderLimits } from "../models/limits.ts";
import type { Operator } from "../operator/operator.ts";
import { runChunkJob } from "../runs/server/jobs.ts";
import { ALL_JOBS } from "./all-jobs.ts";

/** The background work that `serve` and `worker` have in common. */
export function startWork(db: Db, operator: Operator, onEnd: JobWatcher): JobQueue {
  holdProviderLimits(db.places, operator.limits);
  const all = ALL_JOBS.filter((job) => job !== runChunkJob || operator.concurrency > 0);
  return startJobs(all, { db, operator }, onEnd);
}

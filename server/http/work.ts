import { crawlKnowledge, refreshDueKnowledge } from "../apps/stored/knowledge-refresh.ts";
import { waitingSpansJob } from "../capture/otel/waiting.ts";
import type { Db } from "../db/types.ts";
import { reactionsJob } from "../feedback/inbox/reactions.ts";
import { startJobs } from "../jobs/start.ts";
import type { Job, JobQueue, JobWatcher } from "../jobs/types.ts";
import { LIVE_JOBS } from "../live/jobs.ts";
import { indexingJob } from "../logs/search/indexing.ts";
import { holdProviderLimits } from "../models/limits.ts";
import type { Operator } from "../operator/operator.ts";
import { findRunsJob, runChunkJob } from "../runs/server/jobs.ts";
import { upkeepJob } from "../upkeep/jobs.ts";

const ALL_JOBS: Job<never>[] = [
  crawlKnowledge,
  refreshDueKnowledge,
  waitingSpansJob,
  runChunkJob,
  findRunsJob,
  indexingJob,
  reactionsJob,
  upkeepJob,
  ...LIVE_JOBS,
];

/** The background work that `serve` and `worker` have in common. */
export function startWork(db: Db, operator: Operator, onEnd: JobWatcher): JobQueue {
  holdProviderLimits(db.places, operator.limits);
  const all = ALL_JOBS.filter((job) => job !== runChunkJob || operator.concurrency > 0);
  return startJobs(all, { db, operator }, onEnd);
}

import { crawlKnowledge, refreshDueKnowledge } from "../apps/stored/knowledge-refresh.ts";
import { waitingSpansJob } from "../capture/otel/store.ts";
import { reactionsJob } from "../feedback/inbox/reactions.ts";
import type { Job } from "../jobs/types.ts";
import { LIVE_JOBS } from "../live/jobs.ts";
import { indexingJob } from "../logs/search/indexing.ts";
import { findRunsJob, runChunkJob } from "../runs/server/jobs.ts";
import { upkeepJob } from "../upkeep/jobs.ts";

export const ALL_JOBS: Job<never>[] = [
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

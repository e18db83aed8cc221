import type { Job } from "../jobs/types.ts";

export const ALL_JOBS: Job<never>[] = [];

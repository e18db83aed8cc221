import { startJobsInProcess } from "./in-process.ts";
import { startJobsOnPostgres } from "./postgres.ts";
import type { Job, JobContext, JobQueue } from "./types.ts";

/** Works on these jobs until it is stopped, with the other processes if the database can have any. */
export function startJobs(all: Job<never>[], given: Pick<JobContext, "db" | "operator">): JobQueue {
  const { executeSql } = given.db;
  return executeSql ? startJobsOnPostgres(all, given, { executeSql }) : startJobsInProcess(all, given);
}

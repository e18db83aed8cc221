import { Crew } from "./crew.ts";
import { startJobsInProcess } from "./in-process.ts";
import { startJobsOnPostgres } from "./postgres.ts";
import type { Job, JobContext, JobQueue, JobWatcher } from "./types.ts";

/** Works on these jobs until it is stopped, with the other processes if the database can have any. */
export function startJobs(
  all: Job<never>[],
  given: Pick<JobContext, "db" | "operator">,
  onEnd?: JobWatcher,
): JobQueue {
  const { executeSql } = given.db;
  const crew = new Crew(onEnd);
  return executeSql
    ? startJobsOnPostgres(all, given, { executeSql }, crew)
    : startJobsInProcess(all, given, crew);
}

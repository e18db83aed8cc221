import { eq } from "drizzle-orm";
import type { Job, JobQueue } from "../../jobs/types.ts";
import { runTables } from "../tables.ts";
import { claimChunk } from "./chunks.ts";
import { settingsOf } from "./settings.ts";
import { chunkTables } from "./tables.ts";
import { workOn } from "./work.ts";

/**
 * Executes the next free chunk of a run. It is sent again as soon as it has one, so each run always has a few
 * tickets waiting: any process with room takes one, and runs take turns.
 */
export const runChunkJob: Job<{ runId: string; ticket: number }> = {
  name: "run-chunk",
  async work({ runId, ticket }, turn) {
    const { db, jobs } = turn;
    const { runs } = runTables(db);
    const [run] = await db.select().from(runs).where(eq(runs.id, runId));
    const claim = run?.status === "running" && (await claimChunk(db, run));
    if (!claim) return;
    const passOn = (): Promise<void> => jobs.send(runChunkJob, { runId, ticket });
    const isLimited = settingsOf(run).concurrency !== undefined;
    try {
      if (!isLimited) await passOn();
      await workOn(run, claim.chunk, turn);
    } finally {
      await claim.place.leave();
    }
    if (isLimited && !turn.signal.aborted) await passOn();
  },
};

/** With only one, workers would queue for it. With many, a new run would wait long for its first turn. */
const TICKETS = 4;

export async function queueRun(jobs: JobQueue, runId: string): Promise<void> {
  for (let ticket = 0; ticket < TICKETS; ticket++) await jobs.send(runChunkJob, { runId, ticket });
}

/** Takes up the runs whose job was lost with a process or a connection. */
export const findRunsJob: Job = {
  name: "find-runs",
  everySeconds: 2,
  async work(_, { db, jobs }) {
    const { runChunks } = chunkTables(db);
    for (const { runId } of await db.selectDistinct({ runId: runChunks.runId }).from(runChunks))
      await queueRun(jobs, runId);
  },
};

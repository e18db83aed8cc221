import { eq } from "drizzle-orm";
import type { Job } from "../../jobs/types.ts";
import { runTables } from "../tables.ts";
import { claimChunk } from "./chunks.ts";
import { settingsOf } from "./settings.ts";
import { chunkTables } from "./tables.ts";
import { workOn } from "./work.ts";

/**
 * Executes the next free chunk of a run. It is sent again as soon as it has one, so each run always has one job
 * waiting: any process with room takes it, and runs take turns.
 */
export const runChunkJob: Job<{ runId: string }> = {
  name: "run-chunk",
  async work({ runId }, turn) {
    const { db, jobs } = turn;
    const { runs } = runTables(db);
    const [run] = await db.select().from(runs).where(eq(runs.id, runId));
    const claim = run?.status === "running" && (await claimChunk(db, run));
    if (!claim) return;
    const passOn = (): Promise<void> => jobs.send(runChunkJob, { runId });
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

/** Takes up the runs whose job was lost with a process or a connection. */
export const findRunsJob: Job = {
  name: "find-runs",
  everySeconds: 2,
  async work(_, { db, jobs }) {
    const { runChunks } = chunkTables(db);
    for (const data of await db.selectDistinct({ runId: runChunks.runId }).from(runChunks))
      await jobs.send(runChunkJob, data);
  },
};

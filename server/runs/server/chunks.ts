import { and, eq, type SQL, sql } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import { FatalCallError } from "../../base/calls.ts";
import type { Place } from "../../db/places.ts";
import { chunksOf } from "../../db/queries.ts";
import type { Db, Tx } from "../../db/types.ts";
import { runTables, type StoredRun } from "../tables.ts";
import { isOnServer, settingsOf } from "./settings.ts";
import { type Chunk, chunkTables } from "./tables.ts";

/** More than all the workers of a large team hold at once. */
const CHUNKS_OFFERED = 500;

/** Small enough that workers end together, and large enough that taking one costs little. */
function casesPerChunk(run: StoredRun): number {
  // Such a run has one chunk under way at a time, and slows at the end of each.
  if (settingsOf(run).concurrency) return 1000;
  return Math.ceil(Math.min(Math.max(run.total / 100, 4), 50) / run.repeats);
}

export async function insertChunks(tx: Tx, run: StoredRun, all: number[]): Promise<void> {
  const size = casesPerChunk(run);
  await tx.insertMany(
    chunkTables(tx).runChunks,
    [...chunksOf(all, size)].map((revisions, index) => ({
      runId: run.id,
      position: index * size + 1,
      revisions,
    })),
  );
}

/** The run's first chunk that no process is working on. It is this one's until it leaves the place, or dies. */
export async function claimChunk(
  db: Db,
  run: StoredRun,
): Promise<{ chunk: Chunk; place: Place } | undefined> {
  const { runChunks } = chunkTables(db);
  const isOfRun = eq(runChunks.runId, run.id);
  for (;;) {
    const open = await db
      .select({ position: runChunks.position })
      .from(runChunks)
      .where(isOfRun)
      .orderBy(runChunks.position)
      .limit(settingsOf(run).concurrency ? 1 : CHUNKS_OFFERED);
    const positions = new Map(open.map(({ position }) => [`run ${run.id} from ${position}`, position]));
    const place = await db.places.tryAny([...positions.keys()]);
    if (!place) return undefined;
    let chunk: Chunk | undefined;
    try {
      // Its last holder may have finished it meanwhile.
      [chunk] = await db
        .select()
        .from(runChunks)
        .where(and(isOfRun, eq(runChunks.position, positions.get(place.name) ?? 0)));
    } finally {
      if (!chunk) await place.leave();
    }
    if (chunk) return { chunk, place };
  }
}

export class NoLongerRunning extends FatalCallError {
  constructor() {
    super("The run has ended, or was deleted.");
  }
}

/** A machine that vanished in this transaction would otherwise hold up the run for good. Select it with a lock. */
function endIfSilent({ dialect }: Tx): { limit?: SQL } {
  return dialect === "postgres"
    ? { limit: sql`set_config('idle_in_transaction_session_timeout', '15s', true)` }
    : {};
}

/** Beats, and keeps others from ending the run until the transaction ends. */
export async function holdRun(tx: Tx, runId: string): Promise<void> {
  const { runs } = runTables(tx);
  const held = await tx
    .update(runs)
    .set({ heartbeatAt: new Date() })
    .where(and(eq(runs.id, runId), eq(runs.status, "running")))
    .returning({ id: runs.id, ...endIfSilent(tx) });
  if (held.length === 0) throw new NoLongerRunning();
}

/**
 * Keeps other writers from this chunk alone, so that workers store results side by side. False where another
 * process has finished it.
 */
export async function holdChunk(tx: Tx, { runId, position }: Chunk): Promise<boolean> {
  const { runs } = runTables(tx);
  const { runChunks } = chunkTables(tx);
  const reading = tx
    .select({ status: runs.status, ...endIfSilent(tx) })
    .from(runs)
    .where(eq(runs.id, runId));
  // A delete takes the run and then its chunks. In the other order, this could deadlock with it.
  const [run] = await (tx.dialect === "postgres" ? reading.for("key share") : reading);
  if (run?.status !== "running") throw new NoLongerRunning();
  const held = await tx
    .update(runChunks)
    .set({ position })
    .where(and(eq(runChunks.runId, runId), eq(runChunks.position, position)))
    .returning({ position: runChunks.position });
  return held.length > 0;
}

/** The run is finished with its last chunk. */
export async function finishChunk(tx: Tx, { runId, position }: Chunk): Promise<void> {
  const { runs } = runTables(tx);
  const { runChunks } = chunkTables(tx);
  const isOfRun = eq(runChunks.runId, runId);
  await holdRun(tx, runId);
  await tx.delete(runChunks).where(and(isOfRun, eq(runChunks.position, position)));
  const [left] = await tx.select({ position: runChunks.position }).from(runChunks).where(isOfRun).limit(1);
  if (!left)
    await tx.update(runs).set({ status: "finished", finishedAt: new Date() }).where(eq(runs.id, runId));
}

/** No result is stored after this. The first reason stands. */
export async function stopRun(tx: Tx, runId: string, stopReason: string): Promise<void> {
  const { runs } = runTables(tx);
  const { runChunks } = chunkTables(tx);
  await tx
    .update(runs)
    .set({ status: "stopped", stopReason })
    .where(and(eq(runs.id, runId), eq(runs.status, "running")));
  await tx.delete(runChunks).where(eq(runChunks.runId, runId));
}

/** Safe to repeat. A run that has ended stays as it is. */
export async function cancelRun(db: Db, run: StoredRun): Promise<void> {
  if (!isOnServer(run))
    throw new UserError(
      `Run ${run.number} was not started on the server. Stop it where it runs.`,
      "conflict",
    );
  await db.tx((tx) => stopRun(tx, run.id, "It was cancelled."));
}

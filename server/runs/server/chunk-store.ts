import { and, between, eq } from "drizzle-orm";
import { attachmentContents } from "../../datasets/attachments/for-runs.ts";
import { CASES_PER_READ, casesOf } from "../../datasets/cases.ts";
import { batched } from "../../db/batch.ts";
import { despiteOutage, isOutage } from "../../db/outage.ts";
import { chunksOf } from "../../db/queries.ts";
import type { Db, Reader } from "../../db/types.ts";
import { insertResults, type NewResult, type RunStore } from "../store.ts";
import { runTables, type StoredResult, type StoredRun } from "../tables.ts";
import { finishChunk, holdChunk, holdRun, NoLongerRunning } from "./chunks.ts";
import type { Chunk } from "./tables.ts";

function keyOf({ position, repeat }: Pick<StoredResult, "position" | "repeat">): string {
  return `${position} ${repeat}`;
}

async function storedKeys(db: Reader, runId: string, from: number, to: number): Promise<Set<string>> {
  const { results } = runTables(db);
  const rows = await db
    .select({ position: results.position, repeat: results.repeat })
    .from(results)
    .where(and(eq(results.runId, runId), between(results.position, from, to)));
  return new Set(rows.map(keyOf));
}

/**
 * Shows the runner one chunk as if it were the run. While the database is away, answers wait to be stored. Two
 * processes may then come to hold the same chunk, so the first result for each case and repeat stands.
 */
export function chunkStore(db: Db, run: StoredRun, chunk: Chunk, signal: AbortSignal): RunStore {
  const write = batched<NewResult>(db, async (tx, items) => {
    if (!(await holdChunk(tx, chunk))) return;
    const positions = items.map(({ result }) => result.position);
    const stored = await storedKeys(tx, run.id, Math.min(...positions), Math.max(...positions));
    await insertResults(
      tx,
      items.filter(({ result }) => !stored.has(keyOf(result))),
    );
  });

  async function* cases(): ReturnType<RunStore["cases"]> {
    let { position } = chunk;
    for (const revisions of chunksOf(chunk.revisions, CASES_PER_READ)) {
      const found = await despiteOutage(signal, () => casesOf(db, revisions));
      for (const revision of revisions) {
        const item = found.get(revision);
        if (!item) throw new NoLongerRunning();
        yield { case: item, revision, position: position++ };
      }
    }
  }

  return {
    attachments: attachmentContents(db, run.projectId),
    cases,
    async *pending() {
      const stored = await storedKeys(
        db,
        run.id,
        chunk.position,
        chunk.position + chunk.revisions.length - 1,
      );
      for await (const item of cases()) {
        const repeats = [...Array(run.repeats).keys()].filter(
          (repeat) => !stored.has(keyOf({ ...item, repeat })),
        );
        if (repeats.length > 0) yield { ...item, repeats };
      }
    },
    save: (result) => despiteOutage(signal, () => write(result)),
    beat: () =>
      db
        .tx((tx) => holdRun(tx, run.id))
        .catch((error: unknown) => {
          if (!isOutage(error)) throw error;
        }),
    // What stopped a chunk may be no reason to stop the run, so that is left to the job.
    async end(_, stopReason) {
      if (!stopReason) await despiteOutage(signal, () => db.tx((tx) => finishChunk(tx, chunk)));
    },
  };
}

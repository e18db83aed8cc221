import { and, eq } from "drizzle-orm";
import { newestOf } from "../datasets/cases.ts";
import { datasetAt, type WantedDataset } from "../datasets/operations.ts";
import { operation, type Place, projectIdAt } from "../projects/store.ts";
import { getRun } from "./runs.ts";
import { type GateOutcome, runTables, type StoredRun } from "./tables.ts";
import { selectedCases, tagsIn } from "./tags.ts";

/** A run's id, or its number. */
export interface OfRun {
  run: string;
}

export async function runAt(place: Place, run: string): Promise<StoredRun> {
  return getRun(place.db, await projectIdAt(place), run);
}

export function reviveRun(sent: StoredRun): StoredRun {
  const { createdAt, heartbeatAt, finishedAt } = sent;
  return {
    ...sent,
    createdAt: new Date(createdAt),
    heartbeatAt: new Date(heartbeatAt),
    finishedAt: finishedAt && new Date(finishedAt),
  };
}

/** Whoever knows its runner can add to a run, so only the one that made it up has it. */
export const withoutRunner = (run: StoredRun): StoredRun => ({ ...run, runner: "" });

export const findRun = operation(
  "read",
  "find-run",
  async (place, { run }: OfRun) => withoutRunner(await runAt(place, run)),
  { revive: reviveRun },
);

/** Every tag on a dataset's cases, and on their own checks. */
export const datasetTags = operation("read", "dataset-tags", async (place, wanted: WantedDataset) => {
  const dataset = await datasetAt(place, wanted);
  return dataset ? tagsIn(selectedCases(place.db, newestOf(dataset))) : [];
});

export const saveGateOutcomes = operation(
  "write",
  "save-gate-outcomes",
  async (place, { outcomes }: { outcomes: (OfRun & { gate: GateOutcome })[] }) => {
    const { runs } = runTables(place.db);
    const projectId = await projectIdAt(place);
    await place.db.tx(async (tx) => {
      for (const { run, gate } of outcomes)
        await tx
          .update(runs)
          .set({ gate })
          .where(and(eq(runs.projectId, projectId), eq(runs.id, run)));
    });
  },
);

import type { Case } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { operation, projectIdAt } from "../../projects/store.ts";
import { heldCases, matchingIds } from "../case-list.ts";
import { getDataset, relock } from "../datasets.ts";
import { type Sync, syncCases } from "../sync/sync.ts";

type FileSync = Omit<Sync, "projectId" | "inspect">;

interface Unpulled {
  dataset: string;
  /** As the dataset now stands. */
  version: number;
  /** A case without content has been archived. */
  cases: { id: string; content?: Case }[];
}

class Undo {
  readonly unpulled: Unpulled;

  constructor(unpulled: Unpulled) {
    this.unpulled = unpulled;
  }
}

/** What the file would lack after a sync. Unless that is nothing, the sync is undone, as the pull may yet fail. */
export const findUnpulled = operation("upload", "find-unpulled", async (place, sync: FileSync) => {
  const projectId = await projectIdAt(place);
  return place.db
    .tx(async (tx): Promise<Unpulled> => {
      // Were the dataset made here, pulling from the wrong database would say that all is well.
      const before = await relock(tx, await getDataset(tx, projectId, sync.dataset));
      const { dataset } = await syncCases(tx, { ...sync, projectId });
      const cases: Unpulled["cases"] = [];
      for await (const batch of heldCases(
        tx,
        dataset.id,
        await matchingIds(tx, dataset, { show: "unpulled" }),
      ))
        for (const { row, case: item } of batch)
          cases.push({ id: row.id, content: row.hash ? item : undefined });
      if (cases.length > 0) throw new Undo({ dataset: dataset.name, version: before.version, cases });
      return { dataset: dataset.name, version: dataset.version, cases };
    })
    .catch((thrown: unknown) => {
      if (thrown instanceof Undo) return thrown.unpulled;
      throw thrown;
    });
});

/** Where the file holds a pulled value as text, the dataset takes that form too, so that the two agree. */
export const syncPulled = operation(
  "upload",
  "sync-pulled",
  async (place, sync: FileSync & { version: number }) => {
    const projectId = await projectIdAt(place);
    return place.db.tx(async (tx) => {
      const { version, name } = await relock(tx, await getDataset(tx, projectId, sync.dataset));
      if (version !== sync.version) {
        const message = `Wrote ${sync.source.name}, but the dataset "${name}" has changed meanwhile. Pull again.`;
        throw new UserError(message, "conflict");
      }
      return (await syncCases(tx, { ...sync, projectId, prefer: "file" })).dataset.version;
    });
  },
  { isOnce: true },
);

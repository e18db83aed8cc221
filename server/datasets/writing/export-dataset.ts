import type { Case } from "../../../shared/datasets/case.ts";
import type { Reader } from "../../db/types.ts";
import { operation, projectIdAt, type Store } from "../../projects/store.ts";
import { listRevisions, readRevisions, type StoredCase } from "../cases.ts";
import { getDataset } from "../datasets.ts";
import { getVersion } from "../history.ts";
import { revisionsIn } from "../operations.ts";
import type { StoredDataset } from "../tables.ts";
import type { ExportedCases } from "./export-cases.ts";

/** One version's cases in the dataset's order, with only the columns that they use. */
async function listToExport(db: Reader, dataset: StoredDataset, version?: number) {
  if (version !== undefined) await getVersion(db, dataset, version);
  const revisions = await listRevisions(db, {
    datasetId: dataset.id,
    datasetVersion: version ?? dataset.version,
  });
  const used = new Set<string>();
  for await (const batch of readRevisions(db, revisions))
    for (const stored of batch) for (const name in stored.case.columns) used.add(name);
  return { names: dataset.names, columns: dataset.columns.filter((name) => used.has(name)), revisions };
}

async function* casesIn(batches: AsyncIterable<StoredCase[]>): AsyncGenerator<Case[]> {
  for await (const batch of batches) yield batch.map((stored) => stored.case);
}

export async function casesToExport(
  db: Reader,
  dataset: StoredDataset,
  version?: number,
): Promise<ExportedCases> {
  const { revisions, ...listed } = await listToExport(db, dataset, version);
  return { ...listed, batches: () => casesIn(readRevisions(db, revisions)) };
}

export const listCases = operation(
  "read",
  "list-cases",
  async (place, { dataset, version }: { dataset: string; version?: number }) =>
    listToExport(place.db, await getDataset(place.db, await projectIdAt(place), dataset), version),
);

export async function casesOfStore(store: Store, dataset: string, version?: number): Promise<ExportedCases> {
  const { revisions, ...listed } = await store.call(listCases, { dataset, version });
  return { ...listed, batches: () => casesIn(revisionsIn(store, revisions)) };
}

import type { Case } from "../../shared/case.ts";
import type { Reader } from "../db/types.ts";
import { listRevisions, readRevisions } from "./cases.ts";
import { getVersion } from "./history.ts";
import type { StoredDataset } from "./tables.ts";
import type { ExportedCases } from "./writing/export-cases.ts";

/** One version's cases in the dataset's order, with only the columns that they use. */
export async function casesToExport(
  db: Reader,
  dataset: StoredDataset,
  version?: number,
): Promise<ExportedCases> {
  if (version !== undefined) await getVersion(db, dataset, version);
  const revisions = await listRevisions(db, {
    datasetId: dataset.id,
    datasetVersion: version ?? dataset.version,
  });
  async function* batches(): AsyncGenerator<Case[]> {
    for await (const batch of readRevisions(db, revisions)) yield batch.map((stored) => stored.case);
  }
  const used = new Set<string>();
  for await (const batch of batches())
    for (const item of batch) for (const name in item.columns) used.add(name);
  return { names: dataset.names, columns: dataset.columns.filter((name) => used.has(name)), batches };
}

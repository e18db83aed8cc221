import { eq } from "drizzle-orm";
import { hashOf } from "../../base/identity.ts";
import type { Reader } from "../../db/types.ts";
import { type CaseSelection, hashOfCase, isSelected } from "../cases.ts";
import type { CaseSource } from "../reading/types.ts";
import { datasetTables } from "../tables.ts";

/** Cases by their id and the hash of their content. */
export type CaseHashes = [id: string, hash: string][];

export async function caseHashesIn(source: CaseSource): Promise<CaseHashes> {
  const hashes: CaseHashes = [];
  for await (const batch of source.batches())
    for (const item of batch) hashes.push([item.id, hashOfCase(item)]);
  return hashes;
}

function digestOf(hashes: CaseHashes): string {
  return hashOf(Object.fromEntries(hashes));
}

/** Equal for the same cases, in any order and any version. */
export async function digestOfCases(db: Reader, selection: CaseSelection): Promise<string> {
  const { caseRevisions } = datasetTables(db);
  const rows = await db
    .select({ id: caseRevisions.caseId, hash: caseRevisions.hash })
    .from(caseRevisions)
    .where(isSelected(db, selection));
  return digestOf(rows.map(({ id, hash }) => [id, hash]));
}

/** The digest of the cases that a run would have now, once `syncCases` had brought in the suite's file, if any. */
export async function digestOfNextRun(db: Reader, datasetId: number, inFile?: CaseHashes): Promise<string> {
  const { cases } = datasetTables(db);
  const rows = await db.select().from(cases).where(eq(cases.datasetId, datasetId));
  const next = new Map<string, string | null>(inFile);
  for (const { id, hash, syncedHash, origin } of rows) {
    const isRemovedFromFile = inFile && origin === "file" && syncedHash !== null;
    const keepsStored = next.has(id) ? next.get(id) === syncedHash : !isRemovedFromFile;
    if (keepsStored) next.set(id, hash);
  }
  return digestOf([...next].flatMap(([id, hash]): CaseHashes => (hash ? [[id, hash]] : [])));
}

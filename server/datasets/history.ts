import { and, desc, eq, lt, not } from "drizzle-orm";
import type { Page, PageQuery } from "../../shared/api.ts";
import type { Case } from "../../shared/datasets/case.ts";
import type { CaseChange, DatasetVersion } from "../../shared/datasets/dataset.ts";
import { changeOf } from "../../shared/datasets/dataset-changes.ts";
import { UserError } from "../../shared/errors.ts";
import { chunksOf, cursorKey, pageOf } from "../db/queries.ts";
import type { Reader, Tx } from "../db/types.ts";
import { casesOf, isSelected } from "./cases.ts";
import { datasetTables, type StoredDataset, type StoredDatasetVersion } from "./tables.ts";
import { type About, type CaseWrite, type Changes, VersionWriter } from "./version-writer.ts";

function presented({ datasetId: _, createdAt, ...version }: StoredDatasetVersion): DatasetVersion {
  return { ...version, createdAt: createdAt.toISOString() };
}

export async function getVersion(
  db: Reader,
  dataset: StoredDataset,
  number: number,
): Promise<DatasetVersion> {
  const { datasetVersions: versions } = datasetTables(db);
  const [version] = await db
    .select()
    .from(versions)
    .where(and(eq(versions.datasetId, dataset.id), eq(versions.number, number)));
  if (version) return presented(version);
  const hint = dataset.version > 0 ? `Its newest is ${dataset.version}` : "It has had no cases yet";
  throw new UserError(`The dataset "${dataset.name}" has no version ${number}. ${hint}.`, "not_found");
}

export async function listVersions(
  db: Reader,
  dataset: StoredDataset,
  query: PageQuery,
): Promise<Page<DatasetVersion>> {
  const { datasetVersions: versions } = datasetTables(db);
  const [before = dataset.version + 1] = cursorKey(query.cursor);
  const rows = await db
    .select()
    .from(versions)
    .where(and(eq(versions.datasetId, dataset.id), lt(versions.number, before)))
    .orderBy(desc(versions.number))
    .limit(query.limit + 1);
  return pageOf(rows.map(presented), query.limit, ({ number }) => [number]);
}

/** A case's revision in each of two versions, where it is in that version. */
interface Difference {
  id: string;
  from?: { seq: number; hash: string };
  to?: { seq: number; hash: string };
}

/** The cases that differ, in the dataset's order. Version 0 is the empty dataset. */
async function differences(
  db: Reader,
  dataset: StoredDataset,
  versions: { from: number; to: number },
): Promise<Difference[]> {
  const { cases, caseRevisions } = datasetTables(db);
  const isIn = (datasetVersion: number) => isSelected(db, { datasetId: dataset.id, datasetVersion });
  const found = new Map<string, Difference & { position: number }>();
  for (const [side, other] of [
    ["from", "to"],
    ["to", "from"],
  ] as const) {
    if (versions[side] !== 0) await getVersion(db, dataset, versions[side]);
    const rows = await db
      .select({ id: cases.id, position: cases.position, seq: caseRevisions.seq, hash: caseRevisions.hash })
      .from(caseRevisions)
      .innerJoin(cases, and(eq(cases.datasetId, dataset.id), eq(cases.id, caseRevisions.caseId)))
      .where(and(isIn(versions[side]), not(isIn(versions[other]))))
      .orderBy(cases.seq);
    for (const { id, position, ...revision } of rows)
      found.set(id, { ...found.get(id), id, position, [side]: revision });
  }
  return [...found.values()]
    .filter(({ from, to }) => from?.hash !== to?.hash)
    .sort((a, b) => a.position - b.position);
}

export async function diffVersions(
  db: Reader,
  dataset: StoredDataset,
  query: PageQuery & { from: number; to: number },
): Promise<Page<CaseChange> & Changes> {
  const all = await differences(db, dataset, query);
  const [start = 0] = cursorKey(query.cursor);
  const end = start + query.limit;
  const items: CaseChange[] = [];
  for (const chunk of chunksOf(all.slice(start, end), 32)) {
    const contents = await casesOf(
      db,
      chunk.flatMap(({ from, to }) => [from?.seq ?? [], to?.seq ?? []].flat()),
    );
    const caseAt = (side: Difference["from"]): Case | undefined => side && contents.get(side.seq);
    items.push(...chunk.map(({ from, to }) => changeOf(caseAt(from), caseAt(to))));
  }
  const added = all.filter(({ from }) => !from).length;
  const removed = all.filter(({ to }) => !to).length;
  return {
    items,
    nextCursor: end < all.length ? String(end) : null,
    added,
    changed: all.length - added - removed,
    removed,
  };
}

/** Makes a new version of the locked dataset, with the cases of an older one. */
export async function restoreVersion(
  tx: Tx,
  dataset: StoredDataset,
  number: number,
  { author, note }: About,
): Promise<StoredDataset> {
  await getVersion(tx, dataset, number);
  const writer = new VersionWriter(tx, dataset);
  for (const chunk of chunksOf(await differences(tx, dataset, { from: dataset.version, to: number }), 64)) {
    const rows = await writer.rowsOf(chunk.map(({ id }) => id));
    const contents = await casesOf(
      tx,
      chunk.flatMap(({ to }) => to?.seq ?? []),
    );
    const writes = chunk.flatMap(({ id, to }): CaseWrite[] => {
      const before = rows.get(id);
      return before
        ? [{ before, after: { ...before, hash: to?.hash ?? null }, content: to && contents.get(to.seq) }]
        : [];
    });
    await writer.write(writes);
  }
  return writer.finish({ author, note: note || `Restored v${number}` });
}

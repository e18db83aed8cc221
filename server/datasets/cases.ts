import { and, eq, gt, inArray, isNotNull, isNull, lte, ne, or, type SQL } from "drizzle-orm";
import { attachmentsField } from "../../shared/datasets/attachment.ts";
import type { Case, CaseContent } from "../../shared/datasets/case.ts";
import { hashOf } from "../base/identity.ts";
import { chunksOf, countWhere, holdsText } from "../db/queries.ts";
import { only, type Reader } from "../db/types.ts";
import { datasetTables, type StoredDataset } from "./tables.ts";

/** Some or all of the cases of one version of a dataset. */
export interface CaseSelection {
  datasetId: number;
  datasetVersion: number;
  /** Keeps the cases that have any of these tags, in any letter case. */
  tags?: string[] | null;
}

export function newestOf({ id, version }: StoredDataset): CaseSelection {
  return { datasetId: id, datasetVersion: version };
}

export function contentOf(item: CaseContent): CaseContent {
  const { input, expected, columns, tags, checks, turns } = item;
  return { input, expected, columns, tags, checks, turns, ...attachmentsField(item.attachments) };
}

export function hashOfCase(item: CaseContent): string {
  return hashOf(contentOf(item));
}

/** The condition on `caseRevisions` that keeps one revision for each selected case. */
export function isSelected(db: Reader, { datasetId, datasetVersion, tags }: CaseSelection): SQL {
  const { caseRevisions } = datasetTables(db);
  return and(
    eq(caseRevisions.datasetId, datasetId),
    lte(caseRevisions.fromVersion, datasetVersion),
    or(isNull(caseRevisions.toVersion), gt(caseRevisions.toVersion, datasetVersion)),
    or(...(tags ?? []).map((tag) => holdsText(db, caseRevisions.tags, JSON.stringify(tag)))),
  ) as SQL;
}

/** Those of a batch of ids that the selection has. */
export async function findCases(
  db: Reader,
  selection: CaseSelection,
  ids: string[],
): Promise<Map<string, Case>> {
  const { caseRevisions } = datasetTables(db);
  const revisions = await db
    .select({ id: caseRevisions.caseId, content: caseRevisions.content })
    .from(caseRevisions)
    .where(and(isSelected(db, selection), inArray(caseRevisions.caseId, ids)));
  return new Map(revisions.map(({ id, content }) => [id, { id, ...content }]));
}

export async function findCase(db: Reader, selection: CaseSelection, id: string): Promise<Case | undefined> {
  return (await findCases(db, selection, [id])).get(id);
}

/** The selected revisions in the dataset's order. Revisions never change, so this list is a snapshot. */
export async function listRevisions(db: Reader, selection: CaseSelection): Promise<number[]> {
  const { cases, caseRevisions } = datasetTables(db);
  const rows = await db
    .select({ seq: caseRevisions.seq })
    .from(cases)
    .innerJoin(caseRevisions, and(isSelected(db, selection), eq(caseRevisions.caseId, cases.id)))
    .where(eq(cases.datasetId, selection.datasetId))
    .orderBy(cases.position, cases.seq);
  return rows.map(({ seq }) => seq);
}

export interface StoredCase {
  revision: number;
  case: Case;
}

/** Few enough that a batch of the largest cases still fits in memory. */
export const CASES_PER_READ = 64;

export async function* readRevisions(db: Reader, revisions: number[]): AsyncGenerator<StoredCase[]> {
  const { caseRevisions } = datasetTables(db);
  for (const chunk of chunksOf(revisions, CASES_PER_READ)) {
    const rows = await db
      .select({ seq: caseRevisions.seq, id: caseRevisions.caseId, content: caseRevisions.content })
      .from(caseRevisions)
      .where(inArray(caseRevisions.seq, chunk));
    const found = new Map(
      rows.map(({ seq, id, content }) => [seq, { revision: seq, case: { id, ...content } }]),
    );
    yield chunk.flatMap((seq) => found.get(seq) ?? []);
  }
}

/** The columns of the cases that the source file lacks, or holds in another form. */
export async function columnsBeyondFile(db: Reader, datasetId: number): Promise<string[]> {
  const { cases, caseRevisions } = datasetTables(db);
  const isCurrent = and(eq(caseRevisions.datasetId, datasetId), isNull(caseRevisions.toVersion));
  const rows = await db
    .select({ seq: caseRevisions.seq })
    .from(cases)
    .innerJoin(caseRevisions, and(isCurrent, eq(caseRevisions.caseId, cases.id)))
    .where(
      and(
        eq(cases.datasetId, datasetId),
        or(isNull(cases.syncedHash), ne(cases.hash, cases.syncedHash), isNotNull(cases.importedFrom)),
      ),
    );
  const columns = new Set<string>();
  for await (const batch of readRevisions(
    db,
    rows.map(({ seq }) => seq),
  )) {
    for (const stored of batch) for (const column in stored.case.columns) columns.add(column);
  }
  return [...columns];
}

export async function countCases(db: Reader, datasetId: number): Promise<number> {
  const { cases } = datasetTables(db);
  const rows = await db
    .select({ held: countWhere(isNotNull(cases.hash)) })
    .from(cases)
    .where(eq(cases.datasetId, datasetId));
  return only(rows).held;
}

/** The cases of these revisions, all at once, by revision. */
export async function casesOf(db: Reader, revisions: number[]): Promise<Map<number, Case>> {
  const found = new Map<number, Case>();
  for await (const batch of readRevisions(db, revisions)) {
    for (const stored of batch) found.set(stored.revision, stored.case);
  }
  return found;
}

/** The names that a template may read in cases with these columns. */
export function variableNames({ names, columns }: Pick<StoredDataset, "names" | "columns">): string[] {
  return ["input", "expected", "id", "tags", "attachments", ...Object.values(names), ...columns];
}

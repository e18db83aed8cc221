import { and, eq, inArray, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../shared/api.ts";
import type { Case } from "../../shared/datasets/case.ts";
import type { CaseFilter, CasePreview } from "../../shared/datasets/dataset.ts";
import { clip, textOf } from "../../shared/values.ts";
import { chunksOf, countWhere, cursorKey, holdsText, jsonHoldsText, pageOf } from "../db/queries.ts";
import { only, type Reader } from "../db/types.ts";
import { readRevisions } from "./cases.ts";
import { type CaseRow, datasetTables, type StoredDataset } from "./tables.ts";

/** Conditions on `cases`, by how the suite's file stood at its last sync. */
export function fileStates(db: Reader, dataset: StoredDataset): { isLacking: SQL; isOutdated: SQL } {
  const { hash, syncedHash } = datasetTables(db).cases;
  if (!dataset.sourceFile) return { isLacking: sql`false`, isOutdated: sql`false` };
  return {
    isLacking: and(isNotNull(hash), isNull(syncedHash)) as SQL,
    isOutdated: and(isNotNull(syncedHash), or(isNull(hash), ne(hash, syncedHash))) as SQL,
  };
}

/** Joins each of `cases` to its newest revision, which an archived case has too. */
function isNewestRevision(db: Reader): SQL | undefined {
  const { cases, caseRevisions } = datasetTables(db);
  const newest = sql`(select max(later.from_version) from case_revisions later
    where later.dataset_id = ${cases.datasetId} and later.case_id = ${cases.id})`;
  return and(
    eq(caseRevisions.datasetId, cases.datasetId),
    eq(caseRevisions.caseId, cases.id),
    eq(caseRevisions.fromVersion, newest),
  );
}

/** What every stored case spells out, and so must not count as a match. */
const SCAFFOLD = [":null", '"input"', '"expected"', '"columns"', '"tags"', '"checks"', '"turns"'];

function matches(db: Reader, dataset: StoredDataset, { q, tag, show }: CaseFilter): SQL | undefined {
  const { cases, caseRevisions } = datasetTables(db);
  const { isLacking, isOutdated } = fileStates(db, dataset);
  const text = q?.trim();
  const words = SCAFFOLD.reduce(
    (rest, part) => sql`replace(${rest}, ${part}, '')`,
    sql`${caseRevisions.content}`,
  );
  return and(
    eq(cases.datasetId, dataset.id),
    { current: isNotNull(cases.hash), archived: isNull(cases.hash), unpulled: or(isLacking, isOutdated) }[
      show
    ],
    tag ? holdsText(db, caseRevisions.tags, JSON.stringify(tag)) : undefined,
    text ? or(eq(cases.id, text), jsonHoldsText(db, words, text)) : undefined,
  );
}

const COLUMNS_PREVIEWED = 3;
const CELL_LENGTH = 200;

type Details = Pick<CasePreview, "columns" | "attachments" | "checks" | "turns">;

function detailsOf({ columns, attachments = [], checks, turns }: Case, dataset: StoredDataset): Details {
  const cellOf = (name: string): string =>
    Object.hasOwn(columns, name) ? clip(textOf(columns[name]), CELL_LENGTH) : "";
  return {
    columns: Object.fromEntries(
      dataset.columns.slice(0, COLUMNS_PREVIEWED).map((name) => [name, cellOf(name)]),
    ),
    attachments,
    checks: checks.length + turns.flatMap((turn) => turn.checks ?? []).length,
    turns: turns.length,
  };
}

export async function listCases(
  db: Reader,
  dataset: StoredDataset,
  query: CaseFilter & PageQuery,
): Promise<Page<CasePreview>> {
  const { cases, caseRevisions } = datasetTables(db);
  const [position = 0, seq = 0] = cursorKey(query.cursor, 2);
  const rows = await db
    .select({
      row: cases,
      revision: caseRevisions.seq,
      input: caseRevisions.inputPreview,
      expected: caseRevisions.expectedPreview,
      tags: caseRevisions.tags,
    })
    .from(cases)
    .innerJoin(caseRevisions, isNewestRevision(db))
    .where(and(matches(db, dataset, query), sql`(${cases.position}, ${cases.seq}) > (${position}, ${seq})`))
    .orderBy(cases.position, cases.seq)
    .limit(query.limit + 1);
  const page = pageOf(rows, query.limit, ({ row }) => [row.position, row.seq]);

  const details = new Map<number, Details>();
  const revisions = page.items.map(({ revision }) => revision);
  for await (const batch of readRevisions(db, revisions)) {
    for (const stored of batch) details.set(stored.revision, detailsOf(stored.case, dataset));
  }
  const items = page.items.map(
    ({ row: { id, origin, hash, syncedHash }, revision, ...texts }): CasePreview => {
      const inFile = !dataset.sourceFile || hash === syncedHash ? null : syncedHash ? "outdated" : "lacking";
      return { id, ...texts, ...(details.get(revision) as Details), origin, archived: !hash, inFile };
    },
  );
  return { ...page, items };
}

export async function countMatches(db: Reader, dataset: StoredDataset, filter: CaseFilter): Promise<number> {
  const { cases, caseRevisions } = datasetTables(db);
  const rows = await db
    .select({ total: countWhere(undefined) })
    .from(cases)
    .innerJoin(caseRevisions, isNewestRevision(db))
    .where(matches(db, dataset, filter));
  return only(rows).total;
}

export async function matchingIds(db: Reader, dataset: StoredDataset, filter: CaseFilter): Promise<string[]> {
  const { cases, caseRevisions } = datasetTables(db);
  const rows = await db
    .select({ id: cases.id })
    .from(cases)
    .innerJoin(caseRevisions, isNewestRevision(db))
    .where(matches(db, dataset, filter))
    .orderBy(cases.position, cases.seq);
  return rows.map(({ id }) => id);
}

export interface HeldCase {
  row: CaseRow;
  case: Case;
  /** The version that last changed or archived it. */
  version: number;
}

/** The newest form of these cases, archived or not, a few at a time and in the dataset's order. */
export async function* heldCases(db: Reader, datasetId: number, ids: string[]): AsyncGenerator<HeldCase[]> {
  const { cases, caseRevisions } = datasetTables(db);
  const { content, fromVersion, toVersion } = caseRevisions;
  for (const chunk of chunksOf(ids, 64)) {
    const rows = await db
      .select({ row: cases, content, fromVersion, toVersion })
      .from(cases)
      .innerJoin(caseRevisions, isNewestRevision(db))
      .where(and(eq(cases.datasetId, datasetId), inArray(cases.id, chunk)));
    yield rows
      .sort((a, b) => a.row.position - b.row.position || a.row.seq - b.row.seq)
      .map(({ row, ...held }) => ({
        row,
        case: { id: row.id, ...held.content },
        version: held.toVersion ?? held.fromVersion,
      }));
  }
}

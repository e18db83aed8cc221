import { and, eq, gt, isNull, type SQL } from "drizzle-orm";
import type { Page, PageQuery } from "../../shared/api.ts";
import type { Dataset, DatasetDetail } from "../../shared/datasets/dataset.ts";
import { shownPath } from "../base/paths.ts";
import { countWhere, cursorKey, pageOf } from "../db/queries.ts";
import { only, type Reader } from "../db/types.ts";
import { fileStates } from "./case-list.ts";
import { isSelected, newestOf } from "./cases.ts";
import { datasetTables, type StoredDataset } from "./tables.ts";

async function summariesWhere(
  db: Reader,
  condition: SQL | undefined,
  limit: number,
): Promise<[number, Dataset][]> {
  const { datasets, datasetVersions: versions } = datasetTables(db);
  const rows = await db
    .select({
      dataset: datasets,
      cases: versions.cases,
      author: versions.author,
      changedAt: versions.createdAt,
    })
    .from(datasets)
    .leftJoin(versions, and(eq(versions.datasetId, datasets.id), eq(versions.number, datasets.version)))
    .where(condition)
    .orderBy(datasets.id)
    .limit(limit);
  return rows.map(
    ({ dataset: { id, name, version, sourceSuite, sourceFile, createdAt, archivedAt }, ...last }) => [
      id,
      {
        name,
        version,
        cases: last.cases ?? 0,
        author: last.author,
        changedAt: (last.changedAt ?? createdAt).toISOString(),
        archived: archivedAt !== null,
        source:
          sourceSuite && sourceFile ? { suite: shownPath(sourceSuite), file: shownPath(sourceFile) } : null,
      },
    ],
  );
}

export async function listDatasets(db: Reader, projectId: number, query: PageQuery): Promise<Page<Dataset>> {
  const { datasets } = datasetTables(db);
  const [after = 0] = cursorKey(query.cursor);
  const rows = await summariesWhere(
    db,
    and(eq(datasets.projectId, projectId), gt(datasets.id, after)),
    query.limit + 1,
  );
  const { items, nextCursor } = pageOf(rows, query.limit, ([id]) => [id]);
  return { items: items.map(([, dataset]) => dataset), nextCursor };
}

async function tagCounts(db: Reader, dataset: StoredDataset): Promise<DatasetDetail["tags"]> {
  const { caseRevisions } = datasetTables(db);
  const groups = await db
    .select({ tags: caseRevisions.tags, cases: countWhere(undefined) })
    .from(caseRevisions)
    .where(isSelected(db, newestOf(dataset)))
    .groupBy(caseRevisions.tags);
  // The filter ignores letter case, so the counts do too.
  const counts = new Map<string, { name: string; cases: number }>();
  for (const { tags, cases } of groups) {
    for (const [key, name] of new Map(tags.map((tag) => [tag.toLowerCase(), tag]))) {
      const known = counts.get(key);
      counts.set(key, { name: known?.name ?? name, cases: (known?.cases ?? 0) + cases });
    }
  }
  return [...counts.values()].sort((a, b) => a.name.localeCompare(b.name));
}

export async function describeDataset(db: Reader, dataset: StoredDataset): Promise<DatasetDetail> {
  const { datasets, cases } = datasetTables(db);
  const [, summary] = only(await summariesWhere(db, eq(datasets.id, dataset.id), 1));
  const { isLacking, isOutdated } = fileStates(db, dataset);
  const counts = await db
    .select({
      archivedCases: countWhere(isNull(cases.hash)),
      lacking: countWhere(isLacking),
      outdated: countWhere(isOutdated),
    })
    .from(cases)
    .where(eq(cases.datasetId, dataset.id));
  return { ...summary, ...only(counts), columns: dataset.columns, tags: await tagCounts(db, dataset) };
}

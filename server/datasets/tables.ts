import type { CaseContent, CaseOrigin, ColumnNames } from "../../shared/datasets/case.ts";
import { CASCADE, defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";

export const datasetTables = defineTables((kit) => {
  const datasets = kit.table(
    "datasets",
    {
      id: kit.serial(),
      projectId: projectColumn(kit),
      name: kit.text().notNull(),
      /** The newest version's number, and 0 before the first. */
      version: kit.int().notNull(),
      names: kit.json().$type<ColumnNames>().notNull(),
      columns: kit.json().$type<string[]>().notNull(),
      /** The suite that keeps this dataset in step with a file, and that file. Both are absolute paths. */
      sourceSuite: kit.text(),
      sourceFile: kit.text(),
      createdAt: kit.date().notNull(),
      archivedAt: kit.date(),
      /** Suites and scripts that still use one of these reach this dataset. */
      formerNames: kit.json().$type<string[]>(),
    },
    (table) => [kit.uniqueIndex("datasets_name").on(table.projectId, table.name)],
  );
  const datasetColumn = () =>
    kit
      .int()
      .notNull()
      .references(() => datasets.id, CASCADE);

  const datasetVersions = kit.table(
    "dataset_versions",
    {
      datasetId: datasetColumn(),
      number: kit.int().notNull(),
      author: kit.text(),
      note: kit.text(),
      added: kit.int().notNull(),
      changed: kit.int().notNull(),
      removed: kit.int().notNull(),
      /** How many cases the dataset then held. */
      cases: kit.int().notNull(),
      createdAt: kit.date().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.datasetId, table.number] })],
  );

  /** A row for every case that a dataset ever held. Order is not versioned, so a reordered file makes no version. */
  const cases = kit.table(
    "cases",
    {
      seq: kit.serial(),
      datasetId: datasetColumn(),
      id: kit.text().notNull(),
      position: kit.int().notNull(),
      origin: kit.text().$type<CaseOrigin>().notNull(),
      /** Of the current content. Null once the case has been removed. */
      hash: kit.text(),
      /** Of the content that the source file last held: the base for telling which side has changed. */
      syncedHash: kit.text(),
      /** The file that an import took `syncedHash` from, before any suite had claimed the dataset. */
      importedFrom: kit.text(),
    },
    (table) => [
      kit.uniqueIndex("cases_id").on(table.datasetId, table.id),
      kit.index("cases_order").on(table.datasetId, table.position, table.seq),
    ],
  );

  /** A case's content from one version up to, but not including, another. Only `toVersion` is ever updated. */
  const caseRevisions = kit.table(
    "case_revisions",
    {
      seq: kit.serial(),
      datasetId: datasetColumn(),
      caseId: kit.text().notNull(),
      fromVersion: kit.int().notNull(),
      toVersion: kit.int(),
      hash: kit.text().notNull(),
      tags: kit.json().$type<string[]>().notNull(),
      inputPreview: kit.text().notNull(),
      expectedPreview: kit.text(),
      /** How many times the user speaks. */
      turns: kit.int().notNull().default(1),
      hasAttachments: kit.bool().notNull().default(false),
      // Last, as SQLite reads through a long value to reach the columns after it.
      content: kit.json().$type<CaseContent>().notNull(),
    },
    (table) => [kit.uniqueIndex("case_revisions_case").on(table.datasetId, table.caseId, table.fromVersion)],
  );

  return { datasets, datasetVersions, cases, caseRevisions };
});

type Tables = ReturnType<typeof datasetTables>;
export type StoredDataset = Tables["datasets"]["$inferSelect"];
export type CaseRow = Tables["cases"]["$inferSelect"];
export type StoredDatasetVersion = Tables["datasetVersions"]["$inferSelect"];

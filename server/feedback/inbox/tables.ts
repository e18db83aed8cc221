import type { CheckDefinition } from "../../../shared/check.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { CASCADE, defineTables } from "../../db/kit.ts";
import { projectColumn } from "../../projects/tables.ts";

export const inboxTables = defineTables((kit) => ({
  /** A production log that a live check has failed. */
  checkFailures: kit.table(
    "check_failures",
    {
      projectId: projectColumn(kit),
      logId: kit.text().notNull(),
      name: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      reason: kit.text(),
      /** The check as a promoted case holds it. Null for one that a case may not hold, such as code. */
      forCase: kit.json().$type<CheckDefinition>(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.logId, table.name] })],
  ),

  /** A dismissal covers the reports made before it, so a later one brings the log back. */
  dismissals: kit.table(
    "dismissals",
    { projectId: projectColumn(kit), logId: kit.text().notNull(), createdAt: kit.date().notNull() },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.logId] })],
  ),

  /** Links a log and a case. It is no part of the case, so files and versions never carry it. */
  promotions: kit.table(
    "promotions",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      logId: kit.text().notNull(),
      datasetId: kit
        .int()
        .notNull()
        .references(() => datasetTables(kit).datasets.id, CASCADE),
      caseId: kit.text().notNull(),
      /** The case was there before, so undoing this link leaves it be. */
      attached: kit.bool().notNull(),
      author: kit.text(),
      createdAt: kit.date().notNull(),
    },
    (table) => [
      kit.uniqueIndex("promotions_log").on(table.projectId, table.logId, table.datasetId),
      kit.index("promotions_case").on(table.datasetId, table.caseId),
    ],
  ),
}));

import { sql } from "drizzle-orm";
import type { CheckDefinition } from "../../../shared/checks/check.ts";
import type { InboxState } from "../../../shared/feedback/inbox.ts";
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

  /**
   * A row for each log that has feedback, a flag or a failed check, so that the inbox and trends read no log.
   * It is derived: call `refreshReactions` before reading it. On SQLite its migration adds WITHOUT ROWID.
   */
  reactions: kit.table(
    "reactions",
    {
      projectId: projectColumn(kit),
      logId: kit.text().notNull(),
      /** Null until the log arrives. */
      logSeq: kit.int(),
      /** Only for a log from production. */
      loggedAt: kit.date(),
      appVersionId: kit.int(),
      up: kit.int().notNull(),
      down: kit.int().notNull(),
      /** Null for a log that is not in the inbox. */
      state: kit.text().$type<InboxState>(),
      /** 1 if a power user reported it, 0 if another person did, and -1 if only checks did. */
      power: kit.int().notNull(),
      reportedAt: kit.date().notNull(),
    },
    (table) => [
      kit.primaryKey({ columns: [table.projectId, table.logId] }),
      kit
        .index("reactions_inbox")
        .on(table.projectId, table.state, table.power, table.reportedAt, table.logSeq)
        .where(sql`state is not null`),
      kit
        .index("reactions_verdicts")
        .on(table.projectId, table.loggedAt, table.appVersionId, table.up, table.down)
        .where(sql`up + down > 0`),
      // Without `log_seq` in its key, SQLite prefers the primary key and reads every row.
      kit.index("reactions_early").on(table.projectId, table.logSeq).where(sql`log_seq is null`),
    ],
  ),

  /**
   * Logs whose row in `reactions` is out of date. Triggers on all that it is derived from fill this, whoever writes
   * or deletes, and also as a project goes, so the project is no foreign key. They are in its migration.
   */
  staleReactions: kit.table("stale_reactions", {
    seq: kit.serial(),
    projectId: kit.int().notNull(),
    logId: kit.text().notNull(),
  }),
}));

import type { AuditEvent } from "../../shared/access/access.ts";
import type { MaskKind } from "../../shared/feedback/promotion.ts";
import { CASCADE, defineTables, type Kit } from "../db/kit.ts";

export const projectTables = defineTables((kit) => {
  const projects = kit.table("projects", {
    id: kit.serial(),
    name: kit.text().notNull().unique(),
    /** Kept here so that a deleted run's number is never given out again. */
    lastRunNumber: kit.int().notNull(),
    createdAt: kit.date().notNull(),
  });
  const auditEvents = kit.table(
    "audit_events",
    {
      id: kit.serial(),
      /** Cleared when the project goes, as SQLite may give its id to the next one. */
      projectId: kit.int().references(() => projects.id, { onDelete: "set null" }),
      project: kit.text(),
      actor: kit.text().notNull(),
      action: kit.text().notNull(),
      target: kit.text().notNull(),
      detail: kit.json().$type<AuditEvent["detail"]>().notNull(),
      createdAt: kit.date().notNull(),
    },
    (table) => [kit.index("audit_events_by_project").on(table.projectId, table.id)],
  );
  const dataSettings = kit.table("data_settings", {
    projectId: kit
      .int()
      .primaryKey()
      .references(() => projects.id, CASCADE),
    retentionDays: kit.int(),
    mask: kit.json().$type<MaskKind[]>().notNull(),
  });
  /** One row, once the database has been served. */
  const serverAddress = kit.table("server_address", {
    id: kit.int().primaryKey(),
    url: kit.text().notNull(),
  });
  return { projects, auditEvents, dataSettings, serverAddress };
});

/** The column by which a row belongs to a project, and goes when the project does. */
export function projectColumn(kit: Kit) {
  return kit
    .int()
    .notNull()
    .references(() => projectTables(kit).projects.id, CASCADE);
}

import type { NamedCheck } from "../../shared/checks/check.ts";
import { defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";

export const checkTables = defineTables((kit) => ({
  checkVersions: kit.table(
    "check_versions",
    {
      projectId: projectColumn(kit),
      name: kit.text().notNull(),
      number: kit.int().notNull(),
      hash: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      definition: kit.json().$type<NamedCheck>().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.name, table.number] })],
  ),
}));

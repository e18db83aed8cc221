import { CASCADE, defineTables, type Kit } from "../db/kit.ts";

export const projectTables = defineTables((kit) => ({
  projects: kit.table("projects", {
    id: kit.serial(),
    name: kit.text().notNull().unique(),
    /** Kept here so that a deleted run's number is never given out again. */
    lastRunNumber: kit.int().notNull(),
    createdAt: kit.date().notNull(),
  }),
}));

/** The column by which a row belongs to a project, and goes when the project does. */
export function projectColumn(kit: Kit) {
  return kit
    .int()
    .notNull()
    .references(() => projectTables(kit).projects.id, CASCADE);
}

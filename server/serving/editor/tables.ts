import { appTables } from "../../apps/tables.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { CASCADE, defineTables } from "../../db/kit.ts";

/** One entry of a suite's `apps`. Only an app that the suite lists twice has its earlier entries pinned. */
export interface Member {
  name: string;
  version?: number;
}

export const editorTables = defineTables((kit) => ({
  /** What the editor knows of an app beyond its versions, so that it can write the whole suite out again. */
  appSuites: kit.table("app_suites", {
    appId: kit
      .int()
      .primaryKey()
      .references(() => appTables(kit).apps.id, CASCADE),
    /** As typed. A version holds the frozen form, in which an address may have become what it led to. */
    definition: kit.json().$type<Record<string, unknown>>().notNull(),
    /** Null while this server cannot compile `definition`. */
    appVersionId: kit.int().references(() => appTables(kit).appVersions.id, CASCADE),
    datasetId: kit.int().references(() => datasetTables(kit).datasets.id, { onDelete: "set null" }),
    /** The suite's keys but `project`, `name`, `apps` and `cases`. Null: those of the app's latest run. */
    suite: kit.json().$type<Record<string, unknown>>(),
    /** Null where the app stands alone. */
    members: kit.json().$type<Member[]>(),
    savedAt: kit.date().notNull(),
  }),
}));

export type AppSuite = ReturnType<typeof editorTables>["appSuites"]["$inferSelect"];

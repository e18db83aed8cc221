import { CASCADE, defineTables } from "../db/kit.ts";
import type { FrozenProviders } from "../models/frozen-providers.ts";
import { projectColumn } from "../projects/tables.ts";

/** What the operator's suite gave an app beside its definition. It is no part of the version's identity. */
export interface SuiteSetting extends FrozenProviders {
  /** What the suite's cases call their input, such as `question`. */
  inputName?: string;
  timeout: number;
  retries: number;
}

/** The part of a setting that reaches no host and no secret, and so may come through HTTP. */
export type SentSetting = Pick<SuiteSetting, "prices" | "inputName" | "timeout" | "retries">;

export const appTables = defineTables((kit) => {
  const apps = kit.table(
    "apps",
    {
      id: kit.serial(),
      projectId: projectColumn(kit),
      name: kit.text().notNull(),
      createdAt: kit.date().notNull(),
    },
    (table) => [kit.uniqueIndex("apps_name").on(table.projectId, table.name)],
  );
  const appVersions = kit.table(
    "app_versions",
    {
      id: kit.serial(),
      appId: kit
        .int()
        .notNull()
        .references(() => apps.id, CASCADE),
      number: kit.int().notNull(),
      hash: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      definition: kit.json().$type<Record<string, unknown>>().notNull(),
      /** Null unless the operator's own `run` or `apply` has read this definition from a file. */
      setting: kit.json().$type<SuiteSetting>(),
      /** From a `run` or `apply` through the server. It holds only where `setting` is null. */
      sentSetting: kit.json().$type<SentSetting>(),
    },
    (table) => [
      kit.uniqueIndex("app_versions_number").on(table.appId, table.number),
      kit.uniqueIndex("app_versions_hash").on(table.appId, table.hash),
    ],
  );
  /** Append-only. The newest row for an app and a label says where the label points. */
  const labelMoves = kit.table(
    "label_moves",
    {
      seq: kit.serial(),
      appId: kit
        .int()
        .notNull()
        .references(() => apps.id, CASCADE),
      label: kit.text().notNull(),
      /** Null: the label was removed. */
      appVersionId: kit.int().references(() => appVersions.id, CASCADE),
      createdAt: kit.date().notNull(),
      /** This move undid the one before. */
      rollback: kit.bool(),
    },
    (table) => [kit.index("label_moves_app").on(table.appId, table.label)],
  );
  return { apps, appVersions, labelMoves };
});

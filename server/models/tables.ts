import { defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";
import type { ModelReply } from "./types.ts";

export const modelTables = defineTables((kit) => ({
  cachedReplies: kit.table(
    "cached_replies",
    {
      projectId: projectColumn(kit),
      /** A hash of the server's address, the request and the repeat. */
      key: kit.text().notNull(),
      createdAt: kit.date().notNull(),
      reply: kit.json().$type<ModelReply>().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.key] })],
  ),
}));

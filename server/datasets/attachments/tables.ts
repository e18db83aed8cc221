import type { AttachmentType } from "../../../shared/datasets/attachment.ts";
import { defineTables } from "../../db/kit.ts";
import { projectColumn } from "../../projects/tables.ts";

export const attachmentTables = defineTables((kit) => {
  /** Rows never change, and go only with their project: an old run always shows its cases as they were. */
  const attachments = kit.table(
    "attachments",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      hash: kit.text().notNull(),
      type: kit.text().$type<AttachmentType>().notNull(),
      createdAt: kit.date().notNull(),
      // Last, as SQLite reads through a long value to reach the columns after it.
      bytes: kit.bytes().notNull(),
    },
    (table) => [kit.uniqueIndex("attachments_hash").on(table.projectId, table.hash)],
  );
  return { attachments };
});

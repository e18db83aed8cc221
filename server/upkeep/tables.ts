import { defineTables } from "../db/kit.ts";

export const upkeepTables = defineTables((kit) => ({
  /** SQLite only: an erasure whose bytes may still be in the file. It outlives its project. */
  pendingWipes: kit.table("pending_wipes", { erasureId: kit.text().primaryKey() }),
}));

import { CASCADE, defineTables } from "../../db/kit.ts";
import { runTables } from "../tables.ts";

export const chunkTables = defineTables((kit) => ({
  /** What is still to do of the runs that the server executes. A row goes once all its results are stored. */
  runChunks: kit.table(
    "run_chunks",
    {
      runId: kit
        .text()
        .notNull()
        .references(() => runTables(kit).runs.id, CASCADE),
      /** Of its first case in the run, from 1. */
      position: kit.int().notNull(),
      revisions: kit.json().$type<number[]>().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.runId, table.position] })],
  ),
}));

export type Chunk = ReturnType<typeof chunkTables>["runChunks"]["$inferSelect"];

import { and, eq, inArray } from "drizzle-orm";
import type { Tx } from "../db/types.ts";
import { logTables } from "../logs/tables.ts";

/** Lets the logs of which a person has spoken outlive their run. Gives those that have arrived. */
export function keepLogs(tx: Tx, projectId: number, ids: string[]) {
  const { logs } = logTables(tx);
  return tx
    .update(logs)
    .set({ kept: true })
    .where(and(eq(logs.projectId, projectId), inArray(logs.id, ids)))
    .returning({ logId: logs.id, answerKey: logs.answerKey, runNumber: logs.runNumber });
}

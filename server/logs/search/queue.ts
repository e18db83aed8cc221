import type { Tx } from "../../db/types.ts";
import { logTables } from "../tables.ts";

/** For logs that are new or changed, or that have gained a score, feedback or a flag. A filter may miss them else. */
export function queueForIndex(tx: Tx, projectId: number, logIds: string[]): Promise<void> {
  return tx.insertMany(
    logTables(tx).unindexedLogs,
    logIds.map((logId) => ({ projectId, logId })),
  );
}

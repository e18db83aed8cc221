import { sql } from "drizzle-orm";
import type { Tx } from "../../db/types.ts";
import { logTables } from "../tables.ts";

/** For logs that are new or changed, or that have gained a score, feedback or a flag. A filter may miss them else. */
export function queueForIndex(tx: Tx, projectId: number, logIds: string[]): Promise<void> {
  return tx.insertMany(
    logTables(tx).unindexedLogs,
    logIds.map((logId) => ({ projectId, logId })),
  );
}

/** The same for the production logs that were just stored, under the project's lock. */
export async function queueNewLogs(tx: Tx, projectId: number, count: number): Promise<void> {
  const place = tx.dialect === "sqlite" ? sql`null` : sql`nextval('unindexed_logs_seq_seq')`;
  await tx.insert(logTables(tx).unindexedLogs).select(
    sql`select ${place}, project_id, id from (
      select project_id, id, seq from logs
      where project_id = ${projectId} and run_id is null order by seq desc limit ${count}
    ) newest order by seq`,
  );
}

import { sql } from "drizzle-orm";
import type { Tx } from "../../db/types.ts";
import { logTables } from "../tables.ts";

/**
 * Adds the production logs that were just stored, under the project's lock, to `log_volume`. Changes and deletions
 * are left to triggers, but one on every insert would treble what SQLite takes to store a log.
 */
export async function countNewLogs(tx: Tx, projectId: number, count: number): Promise<void> {
  const { logVolume: volume } = logTables(tx);
  const [quarter, least, greatest] =
    tx.dialect === "sqlite"
      ? [sql`created_at - created_at % 900000`, sql`min`, sql`max`]
      : [sql`to_timestamp(floor(extract(epoch from created_at) / 900) * 900)`, sql`least`, sql`greatest`];
  await tx
    .insert(volume)
    .select(
      sql`select project_id, ${quarter}, coalesce(app_version_id, 0), count(*), min(seq), max(seq)
        from (
          select project_id, created_at, app_version_id, seq from logs
          where project_id = ${projectId} and run_id is null order by seq desc limit ${count}
        ) newest
        group by 1, 2, 3`,
    )
    .onConflictDoUpdate({
      target: [volume.projectId, volume.startsAt, volume.appVersionId],
      set: {
        logs: sql`log_volume.logs + excluded.logs`,
        firstSeq: sql`${least}(log_volume.first_seq, excluded.first_seq)`,
        lastSeq: sql`${greatest}(log_volume.last_seq, excluded.last_seq)`,
      },
    });
}

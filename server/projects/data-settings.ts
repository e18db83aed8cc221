import { eq } from "drizzle-orm";
import { plural } from "../../shared/format.ts";
import type { DataSettings } from "../../shared/projects/upkeep.ts";
import type { Db, Reader } from "../db/types.ts";
import { audit } from "./audit.ts";
import { projectTables } from "./tables.ts";

export async function getDataSettings(db: Reader, projectId: number): Promise<DataSettings> {
  const { dataSettings: table } = projectTables(db);
  const [row] = await db
    .select({ retentionDays: table.retentionDays, mask: table.mask })
    .from(table)
    .where(eq(table.projectId, projectId));
  return row ?? { retentionDays: null, mask: [] };
}

export function changeDataSettings(
  db: Db,
  projectId: number,
  change: Partial<DataSettings>,
): Promise<DataSettings> {
  return db.tx(async (tx) => {
    const { dataSettings: table } = projectTables(tx);
    // So that every log stored from here on, and every batch of retention, follows the change.
    await tx.lock(`logs ${projectId}`);
    const was = await getDataSettings(tx, projectId);
    const { retentionDays, mask } = { ...was, ...change };
    const set = { retentionDays, mask: [...new Set(mask)].sort() };
    await tx
      .insert(table)
      .values({ projectId, ...set })
      .onConflictDoUpdate({ target: table.projectId, set });

    const period = (days: number | null): string => (days === null ? "for good" : plural(days, "day"));
    const kinds = (list: string[]): string => list.join(", ") || "nothing";
    for (const [action, now, before] of [
      ["retention.set", period(retentionDays), period(was.retentionDays)],
      ["masking.set", kinds(set.mask), kinds(was.mask)],
    ] as const) {
      if (now !== before) await audit(tx, projectId, action, now, { was: before });
    }
    return set;
  });
}

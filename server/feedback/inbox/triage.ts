import { and, eq, inArray } from "drizzle-orm";
import { UserError } from "../../../shared/errors.ts";
import { getDataset, relock } from "../../datasets/datasets.ts";
import { changeCases } from "../../datasets/edits.ts";
import { groupBy } from "../../db/queries.ts";
import type { Db, Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { inboxTables } from "./tables.ts";

export async function requireLogs(db: Reader, projectId: number, logIds: string[]): Promise<void> {
  const { logs } = logTables(db);
  const rows = await db
    .select({ id: logs.id })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), inArray(logs.id, logIds)));
  const found = new Set(rows.map(({ id }) => id));
  const missing = logIds.find((id) => !found.has(id));
  if (missing !== undefined)
    throw new UserError(`There is no log "${missing}" in this project.`, "not_found");
}

export function dismissLogs(db: Db, projectId: number, logIds: string[]): Promise<void> {
  return db.tx(async (tx) => {
    const { dismissals } = inboxTables(tx);
    await requireLogs(tx, projectId, logIds);
    const createdAt = new Date();
    await tx
      .insert(dismissals)
      .values(logIds.toSorted().map((logId) => ({ projectId, logId, createdAt })))
      .onConflictDoUpdate({ target: [dismissals.projectId, dismissals.logId], set: { createdAt } });
  });
}

/** Takes back dismissals and promotions. A case that only these logs gave is archived, and can be restored. */
export function reopenLogs(
  db: Db,
  projectId: number,
  { logIds, dataset, author }: { logIds: string[]; dataset?: string; author?: string },
): Promise<void> {
  return db.tx(async (tx) => {
    const { dismissals, promotions } = inboxTables(tx);
    await tx.lock(`promotions ${projectId}`);
    await requireLogs(tx, projectId, logIds);
    await tx
      .delete(dismissals)
      .where(and(eq(dismissals.projectId, projectId), inArray(dismissals.logId, logIds)));
    const chosen = dataset === undefined ? undefined : await getDataset(tx, projectId, dataset);
    const links = await tx
      .delete(promotions)
      .where(
        and(
          eq(promotions.projectId, projectId),
          inArray(promotions.logId, logIds),
          chosen && eq(promotions.datasetId, chosen.id),
        ),
      )
      .returning();

    const made = links.filter(({ attached }) => !attached);
    for (const [id, ofDataset] of groupBy(made, ({ datasetId }) => datasetId)) {
      const caseIds = ofDataset.map(({ caseId }) => caseId);
      const inUse = await tx
        .select({ caseId: promotions.caseId })
        .from(promotions)
        .where(and(eq(promotions.datasetId, id), inArray(promotions.caseId, caseIds)));
      const orphans = caseIds.filter((caseId) => !inUse.some((link) => link.caseId === caseId));
      const about = { author, note: "A promotion was undone" };
      await changeCases(tx, await relock(tx, { id }), orphans, { action: "archive", ...about });
    }
  });
}

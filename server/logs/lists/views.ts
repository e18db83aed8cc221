import { and, eq } from "drizzle-orm";
import type { SavedView } from "../../../shared/logs/log-list.ts";
import type { Db, Reader } from "../../db/types.ts";
import { audit } from "../../projects/audit.ts";
import { logTables } from "../tables.ts";

export async function savedViews(db: Reader, projectId: number): Promise<SavedView[]> {
  const { logViews } = logTables(db);
  const views = await db
    .select({ name: logViews.name, view: logViews.view })
    .from(logViews)
    .where(eq(logViews.projectId, projectId));
  return views.sort((a, b) => a.name.localeCompare(b.name, "en"));
}

export async function saveView(db: Db, projectId: number, { name, view }: SavedView): Promise<void> {
  const { logViews } = logTables(db);
  await db.tx((tx) =>
    tx
      .insert(logViews)
      .values({ projectId, name, view })
      .onConflictDoUpdate({ target: [logViews.projectId, logViews.name], set: { view } }),
  );
}

export async function deleteView(db: Db, projectId: number, name: string): Promise<void> {
  const { logViews } = logTables(db);
  await db.tx(async (tx) => {
    const isIt = and(eq(logViews.projectId, projectId), eq(logViews.name, name));
    const deleted = await tx.delete(logViews).where(isIt).returning();
    if (deleted.length > 0) await audit(tx, projectId, "log-view.delete", name);
  });
}

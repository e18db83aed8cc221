import { and, desc, eq, lt } from "drizzle-orm";
import type { AuditEvent } from "../../shared/access/access.ts";
import type { Page, PageQuery } from "../../shared/api.ts";
import { cursorKey, pageOf } from "../db/queries.ts";
import type { Reader, Tx } from "../db/types.ts";
import { currentActor } from "./actor.ts";
import { projectTables } from "./tables.ts";

/**
 * Records a release, a deletion or a change of access, in the transaction that makes it. The trail is kept for
 * good, so it must hold no secret and nothing of an end user's.
 *
 *     await audit(tx, project.id, "run.delete", `run ${run.number}`);
 */
export async function audit(
  tx: Tx,
  projectId: number | null,
  action: `${string}.${string}`,
  target: string,
  detail: AuditEvent["detail"] = {},
): Promise<void> {
  const { auditEvents, projects } = projectTables(tx);
  const [project] =
    projectId === null ? [] : await tx.select().from(projects).where(eq(projects.id, projectId));
  const actor = currentActor().label;
  await tx
    .insert(auditEvents)
    .values({ projectId, project: project?.name, actor, action, target, detail, createdAt: new Date() });
}

/** Newest first. With no project, those of the whole server, deleted projects included. */
export async function listAuditEvents(
  db: Reader,
  projectId: number | undefined,
  { limit, cursor }: PageQuery,
): Promise<Page<AuditEvent>> {
  const { auditEvents } = projectTables(db);
  const [before] = cursorKey(cursor);
  const rows = await db
    .select()
    .from(auditEvents)
    .where(
      and(
        projectId === undefined ? undefined : eq(auditEvents.projectId, projectId),
        before === undefined ? undefined : lt(auditEvents.id, before),
      ),
    )
    .orderBy(desc(auditEvents.id))
    .limit(limit + 1);
  const events = rows.map(({ projectId: _, ...row }) => ({ ...row, createdAt: row.createdAt.toISOString() }));
  return pageOf(events, limit, ({ id }) => [id]);
}

import { desc, eq } from "drizzle-orm";
import type { Reader, Tx } from "../db/types.ts";
import { audit } from "./audit.ts";
import type { StoredProject } from "./projects.ts";
import { projectTables } from "./tables.ts";

// The audit trail outlives a project, so it alone says which is the example, and that one was removed.
const ADDED = "example.add";

export function markAsExample(tx: Tx, { id, name }: StoredProject): Promise<void> {
  return audit(tx, id, ADDED, name);
}

/** The id of the example project: null once that is removed, and undefined if the database never had it. */
export async function exampleId(db: Reader): Promise<number | null | undefined> {
  const { auditEvents } = projectTables(db);
  const [added] = await db
    .select({ projectId: auditEvents.projectId })
    .from(auditEvents)
    .where(eq(auditEvents.action, ADDED))
    .orderBy(desc(auditEvents.id))
    .limit(1);
  return added?.projectId;
}

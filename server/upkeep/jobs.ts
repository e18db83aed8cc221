import { isNotNull } from "drizzle-orm";
import type { Job } from "../jobs/types.ts";
import { projectTables } from "../projects/tables.ts";
import { wipeErased } from "./erasure/wipe.ts";
import { applyRetention } from "./retention.ts";
import { pruneKnowledge } from "./unused-knowledge.ts";

/** Also sent when a project's retention is changed. */
export const upkeepJob: Job = {
  name: "upkeep",
  everySeconds: 3600,
  async work(_, { db, signal }) {
    const { dataSettings: settings } = projectTables(db);
    const limited = await db
      .select({ id: settings.projectId })
      .from(settings)
      .where(isNotNull(settings.retentionDays));
    for (const { id } of limited) await applyRetention(db, id, signal);
    await pruneKnowledge(db, signal);
    await wipeErased(db, signal);
  },
};

import { and, desc, eq, inArray } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import type { Flag, NewFlag } from "../../shared/feedback/feedback.ts";
import { hashOf } from "../base/identity.ts";
import { groupBy } from "../db/queries.ts";
import type { Db, Reader } from "../db/types.ts";
import { maskingOf } from "../logs/masking/masking.ts";
import { queueForIndex } from "../logs/search/queue.ts";
import { keepLogs } from "../review/kept-logs.ts";

import { feedbackTables } from "./tables.ts";

/** Gives the flag's id. Without one of its own, the same reason for the same log is the same flag. */
export function addFlag(db: Db, projectId: number, given: NewFlag): Promise<string> {
  const { logId } = given;
  const sent = { reason: given.reason || null };
  return db.tx(async (tx) => {
    const { reason } = (await maskingOf(tx, projectId))?.fields(sent) ?? sent;
    const id = given.id ?? hashOf([logId, reason]);
    const { flags } = feedbackTables(tx);
    await tx.lock(`feedback ${projectId}`);
    const [known] = await tx
      .select({ logId: flags.logId })
      .from(flags)
      .where(and(eq(flags.projectId, projectId), eq(flags.id, id)));
    if (known?.logId === logId) return id;
    if (known) throw new UserError(`Another log's flag has the id "${id}". Choose another.`, "conflict");
    await tx.insert(flags).values({ projectId, id, logId, reason, createdAt: new Date() });
    await keepLogs(tx, projectId, [logId]);
    await queueForIndex(tx, projectId, [logId]);
    return id;
  });
}

/** The flags on each of these logs, the newest first. */
export async function flagsOf(db: Reader, projectId: number, logIds: string[]): Promise<Map<string, Flag[]>> {
  const { flags } = feedbackTables(db);
  const rows = await db
    .select({ id: flags.id, logId: flags.logId, reason: flags.reason, createdAt: flags.createdAt })
    .from(flags)
    .where(and(eq(flags.projectId, projectId), inArray(flags.logId, logIds)))
    .orderBy(desc(flags.seq));
  return groupBy(
    rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() })),
    ({ logId }) => logId,
  );
}

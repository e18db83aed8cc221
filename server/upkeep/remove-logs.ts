import { and, eq, gt, inArray, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { traceTables } from "../capture/otel/tables.ts";
import { chunksOf } from "../db/queries.ts";
import type { Tx } from "../db/types.ts";
import { inboxTables } from "../feedback/inbox/tables.ts";
import { feedbackTables } from "../feedback/tables.ts";
import { positionBefore } from "../live/checks/arrivals.ts";
import { liveTables } from "../live/tables.ts";
import { deleteLogs } from "../logs/logs.ts";
import { refreshVerdicts } from "../review/reviews.ts";
import { reviewTables } from "../review/tables.ts";

export const IDS_AT_ONCE = 2000;

/** Holds off all that could come to refer to a log. Take it before choosing the logs to remove. */
export async function lockLogs(tx: Tx, projectId: number): Promise<void> {
  for (const name of ["logs", "feedback", "reviews", "promotions"]) await tx.lock(`${name} ${projectId}`);
  for (const name of ["log words", "reactions"]) await tx.lock(name);
}

/** The rows of a table that are about one of these logs. */
export function isAbout(
  table: { projectId: PgColumn; logId: PgColumn },
  projectId: number,
  ids: string[],
): SQL | undefined {
  return and(eq(table.projectId, projectId), inArray(table.logId, ids));
}

async function removeSome(tx: Tx, projectId: number, ids: string[]): Promise<void> {
  const { liveChecks, liveResults } = liveTables(tx);
  const { feedback, flags } = feedbackTables(tx);
  const { checkFailures, dismissals, promotions, reactions, staleReactions } = inboxTables(tx);
  const { reviews } = reviewTables(tx);
  const { waitingSpans: spans } = traceTables(tx);

  // First, as a check that is scoring one of them records nothing once its row here is gone.
  const checks = tx.select({ id: liveChecks.id }).from(liveChecks).where(eq(liveChecks.projectId, projectId));
  await tx
    .delete(liveResults)
    .where(and(inArray(liveResults.checkId, checks), inArray(liveResults.logId, ids)));
  for (const table of [feedback, flags, checkFailures, dismissals, promotions])
    await tx.delete(table).where(isAbout(table, projectId, ids));
  const reviewed = await tx
    .delete(reviews)
    .where(isAbout(reviews, projectId, ids))
    .returning({ logId: reviews.logId, answerKey: reviews.answerKey });
  if (reviewed.length > 0) await refreshVerdicts(tx, projectId, reviewed);
  await tx.delete(spans).where(and(eq(spans.projectId, projectId), inArray(spans.traceId, ids)));
  await deleteLogs(tx, projectId, ids, { evenKept: true });
  // Last, as the deletions above queue these ids, and an id may itself say who the user is.
  for (const table of [reactions, staleReactions])
    await tx.delete(table).where(isAbout(table, projectId, ids));
}

/** Deletes production logs with every row that is about them. An id whose log never came may be among them. */
export async function removeLogs(tx: Tx, projectId: number, ids: string[]): Promise<void> {
  for (const some of chunksOf(ids, IDS_AT_ONCE)) await removeSome(tx, projectId, some);
  if (tx.dialect !== "sqlite") return;
  // SQLite gives out the newest rows' numbers again, and a check that stood past them would miss the next logs.
  const { liveChecks } = liveTables(tx);
  const position = await positionBefore(tx, projectId, 0);
  await tx
    .update(liveChecks)
    .set({ position })
    .where(and(eq(liveChecks.projectId, projectId), gt(liveChecks.position, position)));
}

import { basename, dirname } from "node:path";
import { and, eq, inArray } from "drizzle-orm";
import { messageOf } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import type { Erasure, ErasurePreview, ErasureRequest } from "../../../shared/projects/upkeep.ts";
import { newShortId } from "../../base/identity.ts";
import { storedTypes } from "../../datasets/attachments/store.ts";
import { chunksOf } from "../../db/queries.ts";
import type { Db, Tx } from "../../db/types.ts";
import { refreshReactions } from "../../feedback/inbox/reactions.ts";
import { feedbackTables } from "../../feedback/tables.ts";
import { catchUpIndex } from "../../logs/search/indexing.ts";
import { queueForIndex } from "../../logs/search/queue.ts";
import { logTables } from "../../logs/tables.ts";
import { audit } from "../../projects/audit.ts";
import { forgetThemeReplies } from "../../themes/cache.ts";
import { deleteLeftovers, type Leftovers, unusedAmong, usesOfLogs } from "../leftovers.ts";
import { lockLogs, removeLogs } from "../remove-logs.ts";
import { upkeepTables } from "../tables.ts";
import { holdingsOf, spellingsOf } from "./holdings.ts";
import { wipeErased } from "./wipe.ts";

const LOGS_AT_ONCE = 500;

async function leftoversOf(db: Db, projectId: number, ids: string[]): Promise<Leftovers> {
  const [hashes, fields] = [new Set<string>(), new Set<string>()];
  for (const some of chunksOf(ids, LOGS_AT_ONCE)) {
    for (const log of await usesOfLogs(db, projectId, inArray(logTables(db).logs.id, some), some.length)) {
      for (const hash of log.attachments) hashes.add(hash);
      for (const name of log.fields) fields.add(name);
    }
  }
  const attachments = new Set((await storedTypes(db, projectId, [...hashes])).keys());
  return unusedAmong(db, projectId, { attachments, fields }, new Set(ids));
}

export async function previewErasure(db: Db, projectId: number, userId: string): Promise<ErasurePreview> {
  const { ids, ...held } = await holdingsOf(db, projectId, userId);
  return { ...held, attachments: (await leftoversOf(db, projectId, ids)).attachments.size };
}

/** What they said of other people's logs. */
async function deleteFeedback(tx: Tx, projectId: number, userId: string): Promise<void> {
  const { feedback, powerUsers } = feedbackTables(tx);
  const isTheirs = (table: typeof feedback | typeof powerUsers) =>
    and(eq(table.projectId, projectId), inArray(table.userId, spellingsOf(userId)));
  const given = await tx.delete(feedback).where(isTheirs(feedback)).returning({ logId: feedback.logId });
  await tx.delete(powerUsers).where(isTheirs(powerUsers));
  await queueForIndex(tx, projectId, [...new Set(given.map(({ logId }) => logId))]);
}

/** All in one transaction, so that an erasure which is cut short has lost nothing that its receipt would list. */
async function deleteUser(db: Db, projectId: number, userId: string, id: string): Promise<ErasurePreview> {
  // This may read every log of the project, so it does not hold up writers.
  const leftovers = await leftoversOf(db, projectId, (await holdingsOf(db, projectId, userId)).ids);
  return db.tx(async (tx) => {
    await lockLogs(tx, projectId);
    const { ids, cases, ...held } = await holdingsOf(tx, projectId, userId);
    await removeLogs(tx, projectId, ids);
    await deleteFeedback(tx, projectId, userId);
    await deleteLeftovers(tx, projectId, leftovers);
    await forgetThemeReplies(tx, projectId);
    if (tx.dialect === "sqlite") await tx.insert(upkeepTables(tx).pendingWipes).values({ erasureId: id });

    const counts = { ...held, attachments: leftovers.attachments.size };
    // Nothing else says any longer where these cases came from.
    const listed = cases.map(({ dataset, caseId }) => `${dataset}/${caseId}`).join(", ") || null;
    await audit(tx, projectId, "end-user.erase", `erasure ${id}`, { ...counts, cases: listed });
    return { ...counts, cases };
  });
}

const LATER = "A running server does that within the hour, and so does the next erasure.";

/** Why the bytes may still be on disk, or undefined once they are not. */
async function wipeOrExplain(db: Db, deferWipe: boolean): Promise<string | undefined> {
  if (db.dialect === "postgres")
    return "PostgreSQL keeps deleted rows in its files until it reuses their space, and in any archived WAL.";
  if (deferWipe) return `The rows are deleted, but their bytes stay in the file until it is wiped. ${LATER}`;
  return wipeErased(db).then(
    () => undefined,
    (error: unknown) =>
      `The rows are deleted, but the file could not be wiped: ${messageOf(error)}. ${LATER}`,
  );
}

async function backupWarning({ file }: Db): Promise<string | undefined> {
  const backups = file ? (await import("../../db/snapshots.ts")).migrationBackupsOf(file) : [];
  if (!backups[0]) return undefined;
  return (
    `${basename(dirname(backups[0]))} has ${plural(backups.length, "copy", "copies")} of the database from ` +
    "before an upgrade, which this does not reach. Delete that folder once you trust the upgrade."
  );
}

/** Safe to repeat. Logs that arrive for the user afterwards are stored like any others. */
export async function eraseUser(
  db: Db,
  projectId: number,
  { userId, deferWipe = false }: ErasureRequest,
): Promise<Erasure> {
  const id = newShortId();
  const deleted = await deleteUser(db, projectId, userId, id);
  // Their thumbs on other logs are still in these, and the queues of both hold ids.
  await catchUpIndex(db);
  await refreshReactions(db, projectId);
  const unwiped = await wipeOrExplain(db, deferWipe);
  const warnings = [unwiped, await backupWarning(db)].filter((warning) => warning !== undefined);
  return { id, ...deleted, wiped: unwiped === undefined, warnings };
}

import { and, desc, eq, inArray } from "drizzle-orm";
import type { Score } from "../../shared/checks/score.ts";
import { UserError } from "../../shared/errors.ts";
import type { Feedback, NewFeedback } from "../../shared/feedback/feedback.ts";
import { newId } from "../base/identity.ts";
import { storable } from "../db/kit.ts";
import { groupBy } from "../db/queries.ts";
import type { Db, Reader } from "../db/types.ts";
import { maskingOf } from "../logs/masking/masking.ts";
import { queueForIndex } from "../logs/search/queue.ts";
import { keepLogs } from "../review/kept-logs.ts";
import { audienceOf } from "./settings.ts";
import { type FeedbackRow, feedbackTables } from "./tables.ts";
import type { Grant } from "./tokens.ts";

/**
 * Saves a user's word on a log in place of their earlier one, and gives its id. Feedback that names no user
 * counts as one user's.
 */
export function addFeedback(
  db: Db,
  { projectId, logId, userId }: Grant,
  given: NewFeedback,
  from: "browser" | "server",
): Promise<string> {
  const { id = newId(), verdict } = given;
  return db.tx(async (tx) => {
    const { feedback } = feedbackTables(tx);
    await tx.lock(`feedback ${projectId}`);
    const { asked, powerUser } = await audienceOf(tx, projectId, userId);
    if (!asked && (userId !== null || from === "browser")) {
      throw new UserError(
        "This user is not asked for feedback. The project's settings say who is.",
        "forbidden",
      );
    }

    const isTheirs = (row: { userId: string | null }): boolean => row.userId === (userId && storable(userId));
    const ofProject = eq(feedback.projectId, projectId);
    const [known] = await tx
      .select({ logId: feedback.logId, userId: feedback.userId })
      .from(feedback)
      .where(and(ofProject, eq(feedback.id, id)));
    if (known?.logId === logId && isTheirs(known)) return id;
    if (known) throw new UserError(`Other feedback has the id "${id}". Choose another.`, "conflict");

    // Given the user too, SQLite would read all that they ever said, or all feedback that names nobody.
    const onLog = await tx
      .select()
      .from(feedback)
      .where(and(ofProject, eq(feedback.logId, logId), feedback.latest));
    const last = onLog.find(isTheirs);
    // A second click on the same thumb must not wipe what the user wrote.
    const standing = last?.verdict === verdict ? last : undefined;
    const sent = { comment: given.comment, correction: given.correction };
    const words = (await maskingOf(tx, projectId))?.fields(sent) ?? sent;
    const wordsOf = (field: "comment" | "correction"): string | null =>
      storable((words[field] === undefined ? standing?.[field] : words[field]) ?? "") || null;
    const [comment, correction] = [wordsOf("comment"), wordsOf("correction")];
    const isRepeat = standing?.comment === comment && standing.correction === correction;
    if (isRepeat && given.id === undefined) return standing.id;

    if (last) await tx.update(feedback).set({ latest: false }).where(eq(feedback.seq, last.seq));
    const said = { verdict, comment, correction, createdAt: new Date() };
    await tx.insert(feedback).values({ projectId, id, logId, userId, powerUser, latest: true, ...said });
    await keepLogs(tx, projectId, [logId]);
    await queueForIndex(tx, projectId, [logId]);
    return id;
  });
}

function toFeedback(row: FeedbackRow): Feedback {
  const { id, logId, userId, powerUser, verdict, comment, correction, createdAt } = row;
  return { id, logId, userId, powerUser, verdict, comment, correction, createdAt: createdAt.toISOString() };
}

/** Each user's latest feedback on each of these logs: power users first, then the newest. */
export async function feedbackOf(
  db: Reader,
  projectId: number,
  logIds: string[],
): Promise<Map<string, Feedback[]>> {
  const { feedback } = feedbackTables(db);
  const rows = await db
    .select()
    .from(feedback)
    .where(and(eq(feedback.projectId, projectId), inArray(feedback.logId, logIds), feedback.latest))
    .orderBy(desc(feedback.powerUser), desc(feedback.seq));
  return groupBy(rows.map(toFeedback), ({ logId }) => logId);
}

export function feedbackScores(feedback: Feedback[] = []): Score[] {
  return feedback.map(({ verdict, comment, correction, userId, powerUser }) => ({
    name: "feedback",
    source: "feedback",
    value: verdict === "up" ? 1 : 0,
    passed: verdict === "up",
    reason: comment,
    ...(correction !== null && { correction }),
    ...(userId !== null && { userId }),
    ...(powerUser && { powerUser }),
  }));
}

import { and, eq, inArray } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { jointVerdict, type NewReview, type Retraction } from "../../shared/review/review.ts";
import { newId } from "../base/identity.ts";
import { chunksOf } from "../db/queries.ts";
import type { Db, Tx } from "../db/types.ts";
import { keepLogs } from "./kept-logs.ts";
import { extensionOf, givenId, latestOfEachReviewer, liveReviews, type Reviewable } from "./standing.ts";
import { type ReviewRow, reviewTables } from "./tables.ts";

type ReviewedLog = Reviewable & { runNumber: number | null };

/** Keeps the logs, and gives what a review notes of each. */
async function reviewedLogs(tx: Tx, projectId: number, ids: string[]): Promise<(id: string) => ReviewedLog> {
  const rows = await keepLogs(tx, projectId, ids);
  const found = new Map(rows.map((row) => [row.logId, row]));
  return (id) => {
    const log = found.get(id);
    if (!log)
      throw new UserError(`There is no log "${id}" in this project. No review was saved.`, "not_found");
    return log;
  };
}

export async function refreshVerdicts(tx: Tx, projectId: number, touched: Reviewable[]): Promise<void> {
  const { verdicts } = reviewTables(tx);
  for (const [about, by] of [
    ["log", "logId"],
    ["answer", "answerKey"],
  ] as const) {
    const subjects = [...new Set(touched.flatMap((log) => log[by] ?? []))];
    const live = await liveReviews(tx, projectId, by, subjects);
    for (const chunk of chunksOf(subjects, 5000)) {
      const isStale = and(
        eq(verdicts.projectId, projectId),
        eq(verdicts.about, about),
        inArray(verdicts.subject, chunk),
      );
      await tx.delete(verdicts).where(isStale);
    }
    const rows = subjects.flatMap((subject) => {
      const verdict = jointVerdict(latestOfEachReviewer(live.get(subject)));
      return verdict ? { projectId, about, subject, verdict } : [];
    });
    await tx.insertMany(verdicts, rows);
  }
}

/** Saves all of the reviews or none, and gives their ids. One whose id is known already is left as it is. */
export function addReviews(db: Db, projectId: number, given: NewReview[]): Promise<string[]> {
  return db.tx(async (tx) => {
    await tx.lock(`reviews ${projectId}`);
    const logIds = given.map(({ logId }) => logId);
    const logOf = await reviewedLogs(tx, projectId, logIds);
    const createdAt = new Date();
    const rows = given.map(
      ({ id = newId(), logId, reviewer, verdict, comment, correction, tags, picked }) => ({
        id,
        projectId,
        ...logOf(logId),
        reviewer,
        verdict,
        comment: comment || null,
        correction: correction || null,
        tags: verdict === "down" && tags?.length ? [...new Set(tags)] : null,
        picked: picked ?? "api",
        createdAt,
      }),
    );
    // Where a log's reviews have been extended, a later one must reach as far, to replace or dispute them.
    const earlier = await liveReviews(tx, projectId, "logId", logIds);
    const all = rows.flatMap((row) => {
      const keys = new Set(earlier.get(row.logId)?.flatMap(({ answerKey }) => answerKey ?? []));
      return [row, ...[...keys].filter((key) => key !== row.answerKey).map((key) => extensionOf(row, key))];
    });
    await tx.insertMany(reviewTables(tx).reviews, all, { skipConflicts: true });
    await refreshVerdicts(tx, projectId, all);
    return rows.map(({ id }) => id);
  });
}

/** Lets a review also cover the key that its answer will have once the case has been edited. */
export async function extendReview(tx: Tx, review: ReviewRow, answerKey: string): Promise<void> {
  if (answerKey === review.answerKey) return;
  const { seq, ...same } = review;
  const row = extensionOf(same, answerKey);
  await tx.insertMany(reviewTables(tx).reviews, [row], { skipConflicts: true });
  await refreshVerdicts(tx, review.projectId, [row]);
}

/** Takes back one review, or all that the reviewer has said of this answer wherever it appeared. */
export function retractReviews(
  db: Db,
  projectId: number,
  { logId, reviewer, reviewId }: Retraction,
): Promise<void> {
  return db.tx(async (tx) => {
    await tx.lock(`reviews ${projectId}`);
    const { answerKey } = (await reviewedLogs(tx, projectId, [logId]))(logId);
    const [by, subject] = answerKey ? (["answerKey", answerKey] as const) : (["logId", logId] as const);
    const live = (await liveReviews(tx, projectId, by, [subject])).get(subject) ?? [];
    const own = live.filter((review) => review.reviewer === reviewer);
    const onTheirLogs = await liveReviews(
      tx,
      projectId,
      "logId",
      own.map((review) => review.logId),
    );
    const named = reviewId === undefined ? own.map(givenId) : [reviewId];
    const undone = [...onTheirLogs.values()]
      .flat()
      .filter((review) => review.reviewer === reviewer && named.includes(givenId(review)));
    const rows = undone.map((review) => ({
      id: newId(),
      projectId,
      logId: review.logId,
      answerKey: review.answerKey,
      reviewer,
      retracts: review.id,
      createdAt: new Date(),
    }));
    await tx.insertMany(reviewTables(tx).reviews, rows);
    await refreshVerdicts(tx, projectId, rows);
  });
}

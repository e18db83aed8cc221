import {
  aliasedTable,
  and,
  eq,
  exists,
  inArray,
  isNotNull,
  notExists,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import type { Score } from "../../shared/checks/score.ts";
import { jointVerdict, type Review, type Standing, type Verdict } from "../../shared/review/review.ts";
import { chunksOf, groupBy } from "../db/queries.ts";
import type { Reader } from "../db/types.ts";
import { type ReviewRow, reviewTables } from "./tables.ts";

export interface Reviewable {
  logId: string;
  answerKey: string | null;
}

export type LiveReview = ReviewRow & { verdict: Verdict };

/** The reviews that have not been retracted, newest first, by log id or by answer key. */
export async function liveReviews(
  db: Reader,
  projectId: number,
  by: "logId" | "answerKey",
  subjects: (string | null)[],
): Promise<Map<string | null, LiveReview[]>> {
  const { reviews } = reviewTables(db);
  const rows: ReviewRow[] = [];
  for (const chunk of chunksOf(
    [...new Set(subjects)].filter((subject) => subject !== null),
    5000,
  )) {
    const isWanted = and(eq(reviews.projectId, projectId), inArray(reviews[by], chunk));
    for (const row of await db.select().from(reviews).where(isWanted)) rows.push(row);
  }
  const retracted = new Set(rows.map(({ retracts }) => retracts));
  const live = rows.filter((row): row is LiveReview => row.verdict !== null && !retracted.has(row.id));
  return groupBy(
    live.sort((a, b) => b.seq - a.seq),
    (row) => row[by],
  );
}

export function latestOfEachReviewer(reviews: LiveReview[] = []): LiveReview[] {
  return [...groupBy(reviews, ({ reviewer }) => reviewer).values()].flatMap((own) => own[0] ?? []);
}

/** A copy of a review under another key. The two are shown as one, and stand or fall together. */
export function extensionOf<Row extends { id: string }>(review: Row, answerKey: string): Row {
  return { ...review, id: `${review.id}@${answerKey}`, answerKey };
}

/** A review's id, or for an extension that of the review which it extends. */
export function givenId({ id, answerKey }: ReviewRow): string {
  const suffix = `@${answerKey}`;
  return id.endsWith(suffix) ? id.slice(0, -suffix.length) : id;
}

export function reviewOf(review: LiveReview): Review {
  const { logId, runNumber, reviewer, verdict, comment, correction, tags, createdAt } = review;
  const said = { verdict, comment, correction, tags: tags ?? [] };
  return { id: givenId(review), logId, runNumber, reviewer, ...said, createdAt: createdAt.toISOString() };
}

/** What reviewers have made of each of these logs, by log id. Direct reviews win over carried ones. */
export async function standingsOf(
  db: Reader,
  projectId: number,
  logs: Reviewable[],
): Promise<Map<string, Standing>> {
  const direct = await liveReviews(
    db,
    projectId,
    "logId",
    logs.map(({ logId }) => logId),
  );
  const carried = await liveReviews(
    db,
    projectId,
    "answerKey",
    logs.map(({ answerKey }) => answerKey),
  );
  const standings = new Map<string, Standing>();
  for (const { logId, answerKey } of logs) {
    const reviews = latestOfEachReviewer(direct.get(logId) ?? carried.get(answerKey));
    const verdict = jointVerdict(reviews);
    if (verdict)
      standings.set(logId, { verdict, carried: !direct.has(logId), reviews: reviews.map(reviewOf) });
  }
  return standings;
}

/** The same verdict as `standingsOf` gives, or null, for use within a query. */
export function verdictOf(
  db: Reader,
  projectId: number,
  { logId, answerKey }: Record<keyof Reviewable, SQLWrapper>,
): SQL<Standing["verdict"] | null> {
  const { verdicts } = reviewTables(db);
  const lookUp = (about: "log" | "answer", subject: SQLWrapper): SQLWrapper =>
    db
      .select({ verdict: verdicts.verdict })
      .from(verdicts)
      .where(
        and(eq(verdicts.projectId, projectId), eq(verdicts.about, about), eq(verdicts.subject, subject)),
      );
  return sql`coalesce(${lookUp("log", logId)}, ${lookUp("answer", answerKey)})`;
}

/** Whether the answer has a review that has not been retracted and fits `condition`, for use within a query. */
export function hasLiveReview(
  db: Reader,
  projectId: number,
  answerKey: SQLWrapper,
  condition: SQL | undefined,
): SQL {
  const { reviews } = reviewTables(db);
  const later = aliasedTable(reviews, "later");
  const retractions = db
    .select({ seq: later.seq })
    .from(later)
    .where(
      and(eq(later.projectId, projectId), eq(later.logId, reviews.logId), eq(later.retracts, reviews.id)),
    );
  const isOfAnswer = and(eq(reviews.projectId, projectId), eq(reviews.answerKey, answerKey));
  return exists(
    db
      .select({ seq: reviews.seq })
      .from(reviews)
      .where(and(isOfAnswer, isNotNull(reviews.verdict), condition, notExists(retractions))),
  );
}

export function reviewScores(standing: Standing | undefined): Score[] {
  return (standing?.reviews ?? []).map(({ verdict, comment, reviewer }) => ({
    name: "review",
    source: "review",
    value: verdict === "up" ? 1 : 0,
    passed: verdict === "up",
    reason: comment,
    reviewer,
  }));
}

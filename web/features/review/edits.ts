import { v7 as uuid } from "uuid";
import type { Review, Standing, Verdict } from "../../../shared/review/review.ts";
import type { ReviewWrite } from "../../api/reviews.ts";

/** Something to review. */
export interface Answer {
  logId: string;
  /** Answers with one key share their reviews. Null where the key is not known. */
  answerKey: string | null;
  runNumber: number | null;
  review: Standing | null;
}

export interface Opinion {
  verdict: Verdict;
  comment?: string | null;
  correction?: string | null;
  tags?: string[];
}

/** A write, with what it should do to the screen until the server's own account arrives. */
export interface Edit {
  /** As it stood before. */
  answer: Answer;
  reviewer: string;
  write: ReviewWrite;
  after: Standing | null;
}

export function reviewBy(reviewer: string, standing: Standing | null): Review | undefined {
  return standing?.reviews.find((review) => review.reviewer === reviewer);
}

function replaceReview(
  standing: Standing | null,
  reviewer: string,
  review: Review | undefined,
): Omit<Standing, "carried"> | null {
  const others = standing?.reviews.filter((other) => other.reviewer !== reviewer) ?? [];
  const reviews = review ? [review, ...others] : others;
  const [first] = reviews;
  if (!first) return null;
  return {
    verdict: reviews.every(({ verdict }) => verdict === first.verdict) ? first.verdict : "disputed",
    reviews,
  };
}

function standingWith(answer: Answer, reviewer: string, review: Review | undefined): Standing | null {
  const standing = replaceReview(answer.review, reviewer, review);
  return standing && { ...standing, carried: standing.reviews.every(({ logId }) => logId !== answer.logId) };
}

/** Someone else's carried review. A new one goes to its log, as a direct one would overrule it unseen. */
export function reviewToJoin(reviewer: string, standing: Standing | null): Review | undefined {
  return standing?.carried ? standing.reviews.find((review) => review.reviewer !== reviewer) : undefined;
}

export function reviewEdit(answer: Answer, reviewer: string, opinion: Opinion): Edit {
  const joined = reviewToJoin(reviewer, answer.review);
  const { logId, runNumber } = joined ?? answer;
  const { verdict, comment = null, correction = null } = opinion;
  const tags = verdict === "down" ? (opinion.tags ?? []) : [];
  const review = { id: uuid(), logId, reviewer, verdict, comment, correction, tags };
  const shown = { ...review, runNumber, createdAt: new Date().toISOString() };
  const beside = { ...answer, review: answer.review?.carried && !joined ? null : answer.review };
  return {
    answer,
    reviewer,
    write: { review: { ...review, picked: "grid" } },
    after: standingWith(beside, reviewer, shown),
  };
}

export function retractionEdit(answer: Answer, reviewer: string): Edit {
  const retraction = { logId: answer.logId, reviewer };
  return { answer, reviewer, write: { retraction }, after: standingWith(answer, reviewer, undefined) };
}

export function isSameAnswer(a: Answer, b: Answer): boolean {
  return a.logId === b.logId || (a.answerKey !== null && a.answerKey === b.answerKey);
}

export function retractsAll({ write }: Edit): boolean {
  return "retraction" in write && write.retraction.reviewId === undefined;
}

/** The opposite of an edit. `wiped`: a later retraction took the older reviews too, so none can stand again. */
export function undoEdit({ answer, reviewer, write, after }: Edit, wiped: boolean): Edit {
  const now = { ...answer, review: after };
  if ("review" in write && !wiped) {
    const retraction = { logId: answer.logId, reviewer, reviewId: write.review.id };
    return { answer: now, reviewer, write: { retraction }, after: answer.review };
  }
  const before = reviewBy(reviewer, answer.review);
  return before ? reviewEdit(now, reviewer, before) : retractionEdit(now, reviewer);
}

/** An answer after an edit to it or to its twin. Applying one that the answer already holds changes nothing. */
export function applyEdit(answer: Answer, edit: Edit): Answer {
  if (answer.logId === edit.answer.logId) return { ...answer, review: edit.after };
  const isDirect = answer.review !== null && !answer.review.carried;
  if (isDirect && !retractsAll(edit)) return answer;
  return { ...answer, review: standingWith(answer, edit.reviewer, reviewBy(edit.reviewer, edit.after)) };
}

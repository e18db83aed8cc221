import type { Report } from "../../../shared/inbox.ts";
import type { Reader } from "../../db/types.ts";
import { latestOfEachReviewer, liveReviews } from "../../review/standing.ts";
import { feedbackOf } from "../feedback.ts";
import { flagsOf } from "../flags.ts";

/** What people have made of an answer. */
export interface Reception {
  /** The most trusted first: reviewers, power users, other users, and then flags. */
  reports: Report[];
  /** Someone gave it a thumbs-up, and nobody has reported it. */
  approved: boolean;
}

export async function receptionsOf(
  db: Reader,
  projectId: number,
  logIds: string[],
): Promise<(logId: string) => Reception> {
  const reviews = await liveReviews(db, projectId, "logId", logIds);
  const feedback = await feedbackOf(db, projectId, logIds);
  const flags = await flagsOf(db, projectId, logIds);
  const plain = { by: null, powerUser: false, correction: null };
  return (logId) => {
    const said = [
      ...latestOfEachReviewer(reviews.get(logId)).map((review) => ({
        ...review,
        source: "review" as const,
        by: review.reviewer,
        powerUser: false,
        createdAt: review.createdAt.toISOString(),
      })),
      ...(feedback.get(logId) ?? []).map((one) => ({ ...one, source: "feedback" as const, by: one.userId })),
    ];
    const reports: Report[] = [
      ...said
        .filter(({ verdict }) => verdict === "down")
        .map(({ source, by, powerUser, comment, correction, createdAt }) => {
          return { source, by, powerUser, comment, correction, createdAt };
        }),
      ...(flags.get(logId) ?? []).map(({ reason, createdAt }) => {
        return { source: "flag" as const, ...plain, comment: reason, createdAt };
      }),
    ];
    return { reports, approved: said.length > 0 && reports.length === 0 };
  };
}

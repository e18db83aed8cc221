import { and, eq, inArray } from "drizzle-orm";
import type { CheckDefinition } from "../../../shared/checks/check.ts";
import type { Report } from "../../../shared/feedback/inbox.ts";
import { groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { latestOfEachReviewer, liveReviews } from "../../review/standing.ts";
import { feedbackOf } from "../feedback.ts";
import { flagsOf } from "../flags.ts";
import { inboxTables } from "./tables.ts";

/** What people and live checks have made of an answer. */
export interface Reception {
  /** The most trusted first: reviewers, power users, other users, flags, and then checks. */
  reports: Report[];
  /** The live checks that it failed, each in the form that a case can hold, if it has one. */
  failed: { name: string; forCase: CheckDefinition | null }[];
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
  const { checkFailures } = inboxTables(db);
  const rows = await db
    .select()
    .from(checkFailures)
    .where(and(eq(checkFailures.projectId, projectId), inArray(checkFailures.logId, logIds)))
    .orderBy(checkFailures.name);
  const failures = groupBy(rows, ({ logId }) => logId);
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
    const failed = failures.get(logId) ?? [];
    const reports: Report[] = [
      ...said
        .filter(({ verdict }) => verdict === "down")
        .map(({ source, by, powerUser, comment, correction, createdAt }) => {
          return { source, by, powerUser, comment, correction, createdAt };
        }),
      ...(flags.get(logId) ?? []).map(({ reason, createdAt }) => {
        return { source: "flag" as const, ...plain, comment: reason, createdAt };
      }),
      ...failed.map(({ name, reason, createdAt }) => {
        return {
          source: "check" as const,
          ...plain,
          by: name,
          comment: reason,
          createdAt: createdAt.toISOString(),
        };
      }),
    ];
    return { reports, failed, approved: said.length > 0 && reports.length === 0 };
  };
}

import {
  aliasedTable,
  and,
  eq,
  exists,
  inArray,
  isNotNull,
  isNull,
  ne,
  not,
  notExists,
  type SQL,
  sql,
} from "drizzle-orm";
import { PRIORITIES, type Priority } from "../../../shared/review/queue.ts";
import type { Reader } from "../../db/types.ts";
import { hasLiveReview, verdictOf } from "../../review/standing.ts";
import { reviewTables } from "../../review/tables.ts";
import { runTables } from "../../runs/tables.ts";
import type { Scope } from "./scope.ts";

// Everything here is an expression over `results`.

/** A result of these runs that has something to review, which an app's error has not. */
export function isAnswerIn(db: Reader, { runs }: Scope): SQL {
  const { results } = runTables(db);
  return sql`(${inArray(results.runId, [...runs.keys()])} and ${isNotNull(results.answerKey)})`;
}

function earlierResults(db: Reader, scope: Scope) {
  const { results } = runTables(db);
  const earlier = aliasedTable(results, "earlier");
  const choices = [...scope.runs.values()].flatMap(({ run, before }) =>
    before ? sql`when ${run.id} then ${before.id}` : [],
  );
  const isOfRunBefore =
    choices.length > 0
      ? eq(earlier.runId, sql`(case ${results.runId} ${sql.join(choices, sql` `)} end)`)
      : sql`false`;
  const where = (condition?: SQL) =>
    db
      .select({ logId: earlier.logId })
      .from(earlier)
      .where(and(isOfRunBefore, eq(earlier.caseId, results.caseId), condition));
  return { earlier, where };
}

/** It fails, and the run before passed its case in every repeat. */
export function isRegression(db: Reader, scope: Scope): SQL {
  const { earlier, where } = earlierResults(db, scope);
  const hasFailed = eq(runTables(db).results.status, "failed");
  return sql`(${hasFailed} and ${exists(where())} and ${notExists(where(ne(earlier.status, "passed")))})`;
}

/** The result's place in `PRIORITIES`. */
export function rankOf(db: Reader, scope: Scope): SQL<number> {
  const { earlier, where } = earlierResults(db, scope);
  const rank = (priority: Priority): SQL => sql.raw(String(PRIORITIES.indexOf(priority)));
  return sql`(case
    when ${isRegression(db, scope)} then ${rank("regressed")}
    when ${exists(where(eq(verdictOf(db, scope.projectId, earlier), "up")))} then ${rank("changed")}
    when ${eq(runTables(db).results.status, "failed")} then ${rank("failed")}
    else ${rank("new")} end)`;
}

export function isUnreviewed(db: Reader, { projectId }: Scope): SQL {
  return isNull(verdictOf(db, projectId, runTables(db).results));
}

export function isReviewedBy(db: Reader, { projectId }: Scope, reviewer: string): SQL {
  const { answerKey } = runTables(db).results;
  return hasLiveReview(db, projectId, answerKey, eq(reviewTables(db).reviews.reviewer, reviewer));
}

export function awaitsSecondOpinion(db: Reader, scope: Scope, reviewer: string): SQL {
  return sql`(${not(isUnreviewed(db, scope))} and ${not(isReviewedBy(db, scope, reviewer))})`;
}

/** Someone reviewed this answer, or one identical to it, while looking at one of these runs. */
export function isReviewedHere(db: Reader, scope: Scope, condition?: SQL): SQL {
  const numbers = [...scope.runs.values()].map(({ run }) => run.number);
  const isHere = inArray(reviewTables(db).reviews.runNumber, numbers);
  return hasLiveReview(db, scope.projectId, runTables(db).results.answerKey, and(isHere, condition));
}

export function isAudited(db: Reader, { projectId }: Scope): SQL {
  const { answerKey } = runTables(db).results;
  return hasLiveReview(db, projectId, answerKey, eq(reviewTables(db).reviews.picked, "audit"));
}

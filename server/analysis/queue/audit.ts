import { and, eq, lt, lte, max, min, not, or, sql } from "drizzle-orm";
import type { Audit } from "../../../shared/review/queue.ts";
import { rateOf } from "../../../shared/statistics/rate.ts";
import { countWhere } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { verdictOf } from "../../review/standing.ts";
import { reviewTables } from "../../review/tables.ts";
import { runTables } from "../../runs/tables.ts";
import { isAnswerIn, isAudited, isReviewedHere } from "./conditions.ts";
import { countAnswers } from "./counts.ts";
import type { Scope } from "./scope.ts";

/**
 * The approval rate of the random sample. An audit goes through the answers in the order of their keys, and the
 * sample ends where it has got to. Verdicts beyond that were carried over from an earlier audit, and counting
 * them would favour the answers that have not changed.
 */
export async function auditOf(db: Reader, scope: Scope): Promise<Audit> {
  const { results } = runTables(db);
  const { answerKey } = results;
  const isAnswer = isAnswerIn(db, scope);
  const isDrawnHere = isReviewedHere(db, scope, eq(reviewTables(db).reviews.picked, "audit"));
  const { next } = only(
    await db
      .select({ next: min(answerKey) })
      .from(results)
      .where(and(isAnswer, not(isAudited(db, scope)))),
  );
  const { last } = only(
    await db
      .select({ last: max(answerKey) })
      .from(results)
      .where(and(isAnswer, isDrawnHere)),
  );
  const isReached = next === null ? undefined : or(lt(answerKey, next), lte(answerKey, last ?? ""));
  const isInSample = and(isAnswer, isReached, isAudited(db, scope));

  const verdict = verdictOf(db, scope.projectId, results);
  const counts = await db
    .select({
      approved: countAnswers(db, eq(verdict, "up")),
      rejected: countAnswers(db, eq(verdict, "down")),
    })
    .from(results)
    .where(isInSample);
  const cases = await db
    .select({ passed: countWhere(eq(verdict, "up")), scored: countWhere(sql`${verdict} <> 'disputed'`) })
    .from(results)
    .where(isInSample)
    .groupBy(results.caseId);
  const rate = rateOf(cases.map((tally) => ({ cases: 1, ...tally })));
  return { ...only(counts), approvalRate: rate?.rate ?? null, interval: rate?.interval ?? null };
}

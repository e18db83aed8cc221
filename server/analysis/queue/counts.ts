import { and, eq, not, type SQL, sql } from "drizzle-orm";
import type { QueueCounts } from "../../../shared/review/queue.ts";
import { only, type Reader } from "../../db/types.ts";
import { verdictOf } from "../../review/standing.ts";
import { runTables } from "../../runs/tables.ts";
import { isAnswerIn, isRegression, isReviewedBy, isReviewedHere, isUnreviewed } from "./conditions.ts";
import type { Scope } from "./scope.ts";

/** How many different answers fit the condition. */
export function countAnswers(db: Reader, condition: SQL | undefined): SQL<number> {
  const { answerKey } = runTables(db).results;
  return sql`count(distinct ${answerKey}) filter (where ${condition ?? sql`true`})`.mapWith(Number);
}

/** It reads only the narrow tables, and never a log, as every page asks for it. */
export async function countQueue(db: Reader, scope: Scope, reviewer: string): Promise<QueueCounts> {
  const { results } = runTables(db);
  const verdict = verdictOf(db, scope.projectId, results);
  const open = await db
    .select({ waiting: countAnswers(db, undefined), regressions: countAnswers(db, isRegression(db, scope)) })
    .from(results)
    .where(and(isAnswerIn(db, scope), isUnreviewed(db, scope)));
  const covered = await db
    .select({
      reviewed: countAnswers(db, undefined),
      carried: countAnswers(db, not(isReviewedHere(db, scope))),
      rejected: countAnswers(db, eq(verdict, "down")),
      disputed: countAnswers(db, eq(verdict, "disputed")),
      second: countAnswers(db, not(isReviewedBy(db, scope, reviewer))),
    })
    .from(results)
    .where(and(isAnswerIn(db, scope), not(isUnreviewed(db, scope))));
  return { ...only(open), ...only(covered), runs: [...scope.runs.values()].map(({ run }) => run) };
}

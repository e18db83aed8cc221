import { and, desc, eq, inArray, isNotNull, not, type SQL, sql } from "drizzle-orm";
import type { NamedCheck } from "../../../shared/checks/check.ts";
import { exampleMatcher } from "../../checks/judges/examples.ts";
import { chunksOf, groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { verdictOf } from "../../review/standing.ts";
import { runTables } from "../../runs/tables.ts";

/** An answer that has both a review and a check's score. */
export interface ReviewedAnswer {
  runId: string;
  caseId: string;
  repeat: number;
  logId: string;
  answerKey: string | null;
  approved: boolean;
  disputed: boolean;
  /** The review was given on this very log. */
  direct: boolean;
  passed: boolean;
  error: boolean;
  isExample: boolean;
}

/** Joins a result to the score that one of the suite's checks gave it. */
export function isScoreOf(db: Reader, projectId: number, check: string): SQL | undefined {
  const { scores } = logTables(db);
  return and(
    eq(scores.projectId, projectId),
    eq(scores.logId, runTables(db).results.logId),
    eq(scores.name, check),
    eq(scores.source, "check"),
    not(scores.ofCase),
  );
}

const LOGS_PER_READ = 200;

async function exampleKeys(
  db: Reader,
  projectId: number,
  check: NamedCheck,
  answers: Pick<ReviewedAnswer, "logId" | "answerKey">[],
): Promise<Set<string | null>> {
  const keys = new Set<string | null>();
  const isExample = exampleMatcher(check);
  if (!isExample) return keys;
  const { logs } = logTables(db);
  const oneOfEach = new Map(answers.map(({ answerKey, logId }) => [answerKey, logId]));
  for (const ids of chunksOf([...oneOfEach.values()], LOGS_PER_READ)) {
    const rows = await db
      .select({ answerKey: logs.answerKey, input: logs.input, output: logs.output })
      .from(logs)
      .where(and(eq(logs.projectId, projectId), inArray(logs.id, ids)));
    for (const row of rows.filter(isExample)) keys.add(row.answerKey);
  }
  return keys;
}

/** The reviewed answers that a check scored in these runs, newest run first and then in case order. */
export async function reviewedAnswers(
  db: Reader,
  projectId: number,
  runIds: string[],
  check: NamedCheck,
): Promise<ReviewedAnswer[]> {
  if (runIds.length === 0) return [];
  const { runs, results } = runTables(db);
  const { scores } = logTables(db);
  const { runId, caseId, repeat, logId, answerKey } = results;
  const verdict = verdictOf(db, projectId, results);
  const rows = await db
    .select({
      ...{ runId, caseId, repeat, logId, answerKey, verdict, passed: scores.passed, error: scores.error },
      ownVerdict: verdictOf(db, projectId, { logId, answerKey: sql`null` }),
    })
    .from(results)
    .innerJoin(runs, eq(runs.id, runId))
    .innerJoin(scores, isScoreOf(db, projectId, check.name))
    .where(and(inArray(runId, runIds), isNotNull(answerKey), isNotNull(verdict)))
    .orderBy(desc(runs.number), results.position, repeat);
  const examples = await exampleKeys(db, projectId, check, rows);
  return rows.map(({ verdict, ownVerdict, passed, ...row }) => ({
    ...row,
    approved: verdict === "up",
    disputed: verdict === "disputed",
    direct: ownVerdict !== null,
    passed: passed === true,
    isExample: examples.has(row.answerKey),
  }));
}

/**
 * One answer for each review. Identical answers share theirs, so they count once, unless reviewers looked at
 * them as answers to different cases.
 */
export function onePerReview(answers: ReviewedAnswer[]): ReviewedAnswer[] {
  const scoredFirst = answers.toSorted((a, b) => Number(a.error) - Number(b.error));
  return [...groupBy(scoredFirst, ({ answerKey }) => answerKey).values()].flatMap((alike) => {
    const direct = alike.filter((answer) => answer.direct && !answer.error);
    const cases = direct.length > 0 ? [...groupBy(direct, ({ caseId }) => caseId).values()] : [alike];
    return cases.flatMap((ofCase) => ofCase[0] ?? []);
  });
}

/** Whether it belongs in a confusion matrix. */
export function counts({ disputed, error, isExample }: ReviewedAnswer): boolean {
  return !disputed && !error && !isExample;
}

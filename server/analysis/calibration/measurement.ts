import { and, desc, eq, not } from "drizzle-orm";
import type { Measurement } from "../../../shared/analysis/calibration.ts";
import { isMeasured } from "../../../shared/analysis/calibration-words.ts";
import { isJudge } from "../../../shared/checks/check.ts";
import type { CheckTotal, RunDetail } from "../../../shared/runs/run.ts";
import { agreementOf, confusionOf } from "../../../shared/statistics/agreement.ts";
import { type CheckVersion, hashOfCheck } from "../../checks/store.ts";
import { groupBy, holdsText } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { reviewTables } from "../../review/tables.ts";
import { runTables } from "../../runs/tables.ts";
import { counts, onePerReview, reviewedAnswers } from "./reviewed-answers.ts";

/** Besides these newest, only runs that were reviewed or re-scored are read, so a long history costs nothing. */
const RECENT_RUNS = 10;

/** When and where a judge is used has no bearing on its verdicts, so putting it in a gate keeps its record. */
function identityOf({ definition, basis }: CheckVersion): string {
  const { informational, tags, only, ...judging } = definition;
  return hashOfCheck({ definition: judging, basis });
}

async function runsToRead(db: Reader, projectId: number): Promise<(check: CheckVersion) => string[]> {
  const { runs } = runTables(db);
  const { reviews } = reviewTables(db);
  const reviewed = await db
    .selectDistinct({ number: reviews.runNumber })
    .from(reviews)
    .where(eq(reviews.projectId, projectId));
  if (reviewed.length === 0) return () => [];
  const numbers = new Set(reviewed.map(({ number }) => number));
  const all = await db
    .select({ id: runs.id, number: runs.number, rescoredFrom: runs.rescoredFrom, checks: runs.checks })
    .from(runs)
    .where(eq(runs.projectId, projectId))
    .orderBy(desc(runs.number));
  return (check) => {
    const identity = identityOf(check);
    return all
      .filter(({ checks }) => checks.some((one) => one.name === check.name && identityOf(one) === identity))
      .filter(({ number, rescoredFrom }, index) => index < RECENT_RUNS || numbers.has(number) || rescoredFrom)
      .map(({ id }) => id);
  };
}

/** How each of these checks has fared against reviewers, in any run. Null for one that is no judge. */
export async function measurementsOf(
  db: Reader,
  projectId: number,
  checks: CheckVersion[],
): Promise<(Measurement | null)[]> {
  if (!checks.some(({ definition }) => isJudge(definition))) return checks.map(() => null);
  const runsOf = await runsToRead(db, projectId);

  async function measure(check: CheckVersion): Promise<Measurement> {
    const answers = await reviewedAnswers(db, projectId, runsOf(check), check.definition);
    const sample = onePerReview(answers).filter(counts);
    const agreement = agreementOf(confusionOf(sample));
    const perRun = [...groupBy(answers.filter(counts), ({ runId }) => runId).values()].map(onePerReview);
    const [fullest] = perRun.sort((a, b) => b.length - a.length);
    const runId = fullest?.[0]?.runId ?? null;
    return { measured: isMeasured(agreement), reviews: sample.length, ...agreement, runId };
  }
  return Promise.all(checks.map((check) => (isJudge(check.definition) ? measure(check) : null)));
}

/** A case's checks are not stored with the run, but a judge's score keeps the chat that it came from. */
async function hasOwnJudges(db: Reader, projectId: number, runId: string): Promise<boolean> {
  const { results } = runTables(db);
  const { scores } = logTables(db);
  const judged = await db
    .select({ seq: scores.seq })
    .from(results)
    .innerJoin(scores, and(eq(scores.projectId, projectId), eq(scores.logId, results.logId)))
    .where(
      and(
        eq(results.runId, runId),
        scores.ofCase,
        not(scores.informational),
        holdsText(db, scores.detail, '"messages":'),
      ),
    )
    .limit(1);
  return judged.length > 0;
}

/** A run's totals, with a measurement on each judge's. A case's own judge sees one case, so it is never measured. */
export async function withMeasurements(
  db: Reader,
  projectId: number,
  { id, checks }: Pick<RunDetail, "id" | "checks">,
  totals: CheckTotal[],
): Promise<CheckTotal[]> {
  const measurements = await measurementsOf(db, projectId, checks as CheckVersion[]);
  const byName = new Map(checks.map(({ name }, index) => [name, measurements[index]]));
  const ofCases =
    totals.some(({ ofCase }) => ofCase) && (await hasOwnJudges(db, projectId, id))
      ? { measured: false, reviews: 0, ...agreementOf(confusionOf([])), runId: null }
      : null;
  return totals.map((total) => ({
    ...total,
    measurement: total.ofCase ? ofCases : (byName.get(total.name) ?? null),
  }));
}

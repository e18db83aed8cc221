import { and, countDistinct, eq, isNotNull, isNull, not, or, sql } from "drizzle-orm";
import { stringify } from "yaml";
import type { Calibration, Sample } from "../../../shared/analysis/calibration.ts";
import { isJudge, judgeKindOf } from "../../../shared/checks/check.ts";
import { UserError } from "../../../shared/errors.ts";
import { agreementOf, confusionOf, correctedRate } from "../../../shared/statistics/agreement.ts";
import { mcNemar } from "../../../shared/statistics/paired.ts";
import { SIGNIFICANCE } from "../../../shared/statistics/rate.ts";
import { suggest } from "../../base/suggest.ts";
import type { CheckVersion } from "../../checks/store.ts";
import { countWhere } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { liveReviews, verdictOf } from "../../review/standing.ts";
import { runTables, type StoredRun } from "../../runs/tables.ts";
import { measurementsOf } from "./measurement.ts";
import { counts, isScoreOf, onePerReview, type ReviewedAnswer, reviewedAnswers } from "./reviewed-answers.ts";

/** Without a name, the run's only judge or else its only check. */
export function checkNamed({ checks, number }: StoredRun, name: string | undefined): CheckVersion {
  const judges = checks.filter(({ definition }) => isJudge(definition));
  const candidates =
    name === undefined
      ? judges.length > 0
        ? judges
        : checks
      : checks.filter((check) => check.name === name);
  if (candidates[0] && candidates.length === 1) return candidates[0];
  const names = checks.map((check) => check.name);
  if (names.length === 0)
    throw new UserError(
      `Run ${number} has no checks. Add one to the suite, and use thumbwheel rescore.`,
      "not_found",
    );
  if (name === undefined) throw new UserError(`Name a check. Run ${number} has: ${names.join(", ")}.`);
  throw new UserError(
    `Run ${number} has no check "${name}". ${suggest(name, names, "Its checks are")}`,
    "not_found",
  );
}

export type SampledAnswer = ReviewedAnswer & { isRandom: boolean };

/** A run's reviewed answers, one for each review. */
export async function sampleOf(
  db: Reader,
  run: StoredRun,
  check: CheckVersion,
  sample: Sample,
): Promise<SampledAnswer[]> {
  const answers = onePerReview(await reviewedAnswers(db, run.projectId, [run.id], check.definition));
  const reviews = await liveReviews(
    db,
    run.projectId,
    "answerKey",
    answers.map(({ answerKey }) => answerKey),
  );
  return answers
    .map((answer) => ({
      ...answer,
      isRandom: (reviews.get(answer.answerKey) ?? []).some(({ picked }) => picked === "audit"),
    }))
    .filter(({ isRandom }) => sample === "all" || isRandom);
}

async function unreviewedOf(
  db: Reader,
  run: StoredRun,
  check: string,
): Promise<Calibration["unreviewed"] & { cases: number }> {
  const { results } = runTables(db);
  const { scores } = logTables(db);
  const isScored = and(isNotNull(results.answerKey), not(scores.error));
  return only(
    await db
      .select({
        passed: countWhere(and(isScored, scores.passed)),
        failed: countWhere(and(isScored, not(scores.passed))),
        errors: countWhere(or(isNull(results.answerKey), scores.error)),
        cases: countDistinct(sql`case when ${isScored} then ${results.caseId} end`),
      })
      .from(results)
      .leftJoin(scores, isScoreOf(db, run.projectId, check))
      .where(and(eq(results.runId, run.id), isNull(verdictOf(db, run.projectId, results)))),
  );
}

/** Both versions on the same answers, so that neither gains by its examples or by what it could not score. */
async function changeOf(
  db: Reader,
  run: StoredRun,
  check: CheckVersion,
  counted: ReviewedAnswer[],
): Promise<Calibration["change"]> {
  // A verdict read off the first few answers would often be taken back.
  if (!run.rescoredFrom || run.status !== "finished") return null;
  const { runs } = runTables(db);
  const [source] = await db.select().from(runs).where(eq(runs.id, run.rescoredFrom.id));
  const former = source?.checks.find(({ name }) => name === check.name);
  if (!source || !former || former.version === check.version) return null;
  const placeOf = ({ caseId, repeat }: ReviewedAnswer): string => `${repeat} ${caseId}`;
  const earlier = await reviewedAnswers(db, run.projectId, [source.id], former.definition);
  const passedBefore = new Map(earlier.filter(counts).map((answer) => [placeOf(answer), answer.passed]));

  const after = counted.filter((answer) => passedBefore.has(placeOf(answer)));
  const before = after.map((answer) => ({ ...answer, passed: passedBefore.get(placeOf(answer)) === true }));
  const flipped = after.filter(({ passed }, index) => passed !== before[index]?.passed);
  const fixed = flipped.filter(({ passed, approved }) => passed === approved).length;
  const regressed = flipped.length - fixed;
  const pValue = mcNemar(regressed, fixed);
  return {
    from: { id: source.id, number: source.number, version: former.version },
    reviews: after.length,
    before: agreementOf(confusionOf(before)),
    after: agreementOf(confusionOf(after)),
    ...{ fixed, regressed, pValue },
    verdict: pValue >= SIGNIFICANCE ? "inconclusive" : fixed > regressed ? "better" : "worse",
  };
}

/** One of a run's checks against the reviews of that run's answers. */
export async function calibrate(
  db: Reader,
  run: StoredRun,
  check: CheckVersion,
  sample: Sample,
): Promise<Calibration> {
  const { name, version, definition, basis } = check;
  const answers = await sampleOf(db, run, check, sample);
  const counted = answers.filter(counts);
  const agreement = agreementOf(confusionOf(counted));
  const { cases, ...unreviewed } = await unreviewedOf(db, run, name);
  const undisputed = answers.filter(({ disputed }) => !disputed);
  return {
    ...agreement,
    // Repeats of a case are not independent, so the sample's size is its number of cases.
    corrected: correctedRate(agreement, unreviewed.passed / (unreviewed.passed + unreviewed.failed), cases),
    run: { id: run.id, number: run.number },
    check: {
      ...{ name, version, isJudge: isJudge(definition), model: basis?.judge?.model ?? null },
      editable: judgeKindOf(definition) !== undefined && definition.transform === undefined,
      yaml: stringify([{ name, ...(definition as object) }], { lineWidth: 0, aliasDuplicateObjects: false }),
    },
    measurement: only(await measurementsOf(db, run.projectId, [check])),
    sample,
    reviews: counted.length,
    picked: counted.filter(({ isRandom }) => !isRandom).length,
    unreviewed,
    leftOut: {
      examples: undisputed.filter(({ isExample }) => isExample).length,
      disputed: answers.length - undisputed.length,
      errors: undisputed.filter(({ error, isExample }) => error && !isExample).length,
    },
    change: await changeOf(db, run, check, counted),
  };
}

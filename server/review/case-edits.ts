import { and, eq } from "drizzle-orm";
import type { CheckDefinition } from "../../shared/checks/check.ts";
import type { Case } from "../../shared/datasets/case.ts";
import { UserError } from "../../shared/errors.ts";
import type { CaseEdit, EditedCase } from "../../shared/review/review.ts";
import { canonicalJson, isBlank, textOf } from "../../shared/values.ts";
import { findCase, hashOfCase } from "../datasets/cases.ts";
import { relock } from "../datasets/datasets.ts";
import { editCase, getCase } from "../datasets/edits.ts";
import type { Db, Tx } from "../db/types.ts";
import { answerKeyOf, hashOfOutput } from "../logs/answers.ts";
import { getLog } from "../logs/logs.ts";
import { runTables } from "../runs/tables.ts";
import { complaintCheck } from "./complaint-check.ts";
import { extendReview } from "./reviews.ts";
import { type ReviewRow, reviewTables } from "./tables.ts";

/** A review with its log and its case, whose dataset stays locked until the transaction ends. */
async function reviewedCase(tx: Tx, projectId: number, reviewId: string) {
  await tx.lock(`reviews ${projectId}`);
  const { reviews } = reviewTables(tx);
  const { runs, results } = runTables(tx);
  const [review] = await tx
    .select()
    .from(reviews)
    .where(and(eq(reviews.projectId, projectId), eq(reviews.id, reviewId)));
  if (!review?.verdict) throw new UserError(`There is no review "${reviewId}" in this project.`, "not_found");
  const log = await getLog(tx, projectId, review.logId);
  const [source] = await tx
    .select({ caseId: results.caseId, datasetId: runs.datasetId, datasetVersion: runs.datasetVersion })
    .from(results)
    .innerJoin(runs, eq(runs.id, results.runId))
    .where(and(eq(results.runId, log.runId ?? ""), eq(results.logId, log.id)));
  if (!source) throw new UserError("This answer belongs to no run, or to a deleted one, so it has no case.");

  const dataset = await relock(tx, { id: source.datasetId });
  const { case: item, revision, archived } = await getCase(tx, dataset, source.caseId);
  if (archived) throw new UserError("This case has been removed from its dataset.", "conflict");
  async function save(changed: Case, note: string): Promise<EditedCase> {
    const { lastChange } = await editCase(tx, dataset, changed, { revision, author: review?.reviewer, note });
    const version = hashOfCase(changed) === revision ? null : lastChange.number;
    return { dataset: dataset.name, caseId: item.id, version };
  }
  const asOf = (datasetVersion: number) => findCase(tx, { datasetId: dataset.id, datasetVersion }, item.id);
  return { review, log, item, answered: await asOf(source.datasetVersion), asOf, save };
}

/** What the app is given. */
function questionOf({ input, columns, turns, attachments }: Case): string {
  return canonicalJson([input, columns, turns.map((turn) => turn.input), attachments ?? []]);
}

function expectedFrom({ verdict, correction }: ReviewRow, output: unknown): unknown {
  const answer = verdict === "up" ? output : correction;
  if (isBlank(answer)) {
    const lack = verdict === "up" ? "This answer has no text" : "This rejection has no correction";
    throw new UserError(`${lack} that could become the expected answer.`);
  }
  return typeof answer === "string" ? answer.trim() : answer;
}

/** A last turn's own expected answer would hide the case's. */
function withExpected(item: Case, expected: unknown): Case {
  const last = item.turns.at(-1);
  if (last?.expected === undefined || last.expected === null) return { ...item, expected };
  return { ...item, turns: item.turns.with(-1, { ...last, expected }) };
}

function checkFrom({ verdict, comment }: ReviewRow): CheckDefinition {
  if (verdict !== "down" || isBlank(comment))
    throw new UserError("Only a rejection's comment can become a check.");
  return complaintCheck(textOf(comment));
}

function withCheck(item: Case, check: CheckDefinition): Case {
  return item.checks.some(({ judge }) => judge === check.judge)
    ? item
    : { ...item, checks: [...item.checks, check] };
}

/** Writes what a review has found into the case, as one version of its dataset. Safe to repeat. */
export function editReviewedCase(
  db: Db,
  projectId: number,
  reviewId: string,
  edit: CaseEdit,
): Promise<EditedCase> {
  return db.tx(async (tx) => {
    const { review, log, item, answered, save } = await reviewedCase(tx, projectId, reviewId);
    if (!answered || questionOf(answered) !== questionOf(item))
      throw new UserError("This case has been edited since it was answered. Run it again first.", "conflict");

    let changed = edit.check ? withCheck(item, checkFrom(review)) : item;
    if (edit.expected) {
      const expected = expectedFrom(review, log.output);
      changed = withExpected(changed, expected);
      // The expected answer is part of the key, so the next run would bring this very answer back unreviewed.
      if (log.answerKey) await extendReview(tx, review, answerKeyOf({ ...log, expected }, hashOfOutput(log)));
    }
    const done = [edit.expected && "set an expected answer", edit.check && "added a check"].filter(Boolean);
    return save(changed, `A review in run ${review.runNumber} ${done.join(" and ")}`);
  });
}

/** Puts the case back as it was before `version`, unless someone has changed it since. */
export function revertReviewedCase(
  db: Db,
  projectId: number,
  reviewId: string,
  version: number,
): Promise<void> {
  return db.tx(async (tx) => {
    const { review, item, asOf, save } = await reviewedCase(tx, projectId, reviewId);
    const [before, after] = [await asOf(version - 1), await asOf(version)];
    if (!before || !after) throw new UserError(`Version ${version} did not edit this case.`, "not_found");
    if (![before, after].map(hashOfCase).includes(hashOfCase(item)))
      throw new UserError("Someone has edited this case since, so it was left as it is.", "conflict");
    await save(before, `A review in run ${review.runNumber} was undone`);
  });
}

import type { Score } from "../../shared/checks/score.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Step } from "../../shared/logs/step.ts";
import type { ResultStatus } from "../../shared/runs/run.ts";
import { FatalCallError } from "../base/calls.ts";
import type { Check, CheckCall, Subject } from "./types.ts";

async function scoreOne(check: Check, subject: Subject, call: CheckCall): Promise<Score | undefined> {
  const { name, informational } = check.definition;
  const steps: Step[] = [];
  let score: Score | undefined;
  try {
    score = await check.score(subject, { ...call, step: (step) => steps.push(step) });
  } catch (error) {
    if (error instanceof FatalCallError || call.signal.aborted) throw error;
    score = { name, source: "check", value: null, passed: null, reason: messageOf(error), error: true };
  }
  return score && { ...score, ...(informational && { informational }), ...(steps.length > 0 && { steps }) };
}

/** The scores of the checks that do not skip this case. One check's fault costs no other its score. */
export async function scoreAll(checks: Check[], subject: Subject, call: CheckCall): Promise<Score[]> {
  const scores: Score[] = [];
  // One at a time, so that a case never has more calls in flight than the one place that it holds.
  for (const check of checks) {
    const score = await scoreOne(check, subject, call);
    if (score) scores.push(score);
  }
  return scores;
}

function deciding(scores: Score[]): Score[] {
  return scores.filter(({ source, informational }) => source === "check" && !informational);
}

export function statusOf(scores: Score[]): ResultStatus {
  const counted = deciding(scores);
  if (counted.some(({ error }) => error)) return "error";
  if (counted.some(({ passed }) => passed === false)) return "failed";
  return counted.some(({ passed }) => passed) ? "passed" : "unscored";
}

/** Why a result did not pass: the first error's reason, or else the first failure's. */
export function reasonOf(scores: Score[]): string | null {
  const counted = deciding(scores);
  return (
    (counted.find(({ error }) => error) ?? counted.find(({ passed }) => passed === false))?.reason ?? null
  );
}

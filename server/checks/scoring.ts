import { messageOf } from "../../shared/errors.ts";
import type { ResultStatus } from "../../shared/run.ts";
import type { Score } from "../../shared/score.ts";
import { FatalCallError } from "../base/calls.ts";
import type { Check, CheckCall, Subject } from "./types.ts";

/** The scores of the checks that do not skip this case. One check's fault costs no other its score. */
export async function scoreAll(checks: Check[], subject: Subject, call: CheckCall): Promise<Score[]> {
  const scores: Score[] = [];
  // One at a time, so that a case never has more calls in flight than the one place that it holds.
  for (const check of checks) {
    try {
      const score = await check.score(subject, call);
      if (score) scores.push(score);
    } catch (error) {
      if (error instanceof FatalCallError || call.signal.aborted) throw error;
      const { name } = check.definition;
      scores.push({
        name,
        source: "check",
        value: null,
        passed: null,
        reason: messageOf(error),
        error: true,
      });
    }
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

import type { Score } from "../../shared/checks/score.ts";
import { attachmentsField } from "../../shared/datasets/attachment.ts";
import { clip } from "../../shared/values.ts";
import { newId } from "../base/identity.ts";
import { reasonOf, statusOf } from "../checks/scoring.ts";
import { answerKeyOf, hashOfOutput } from "../logs/answers.ts";
import { usageOfSteps } from "../logs/usage.ts";
import type { Attempt } from "./attempt.ts";
import type { NewResult, PendingCase } from "./store.ts";
import type { StoredResult, StoredRun } from "./tables.ts";

/** A result's reason is read in lists. The log has the whole of it. */
const REASON_LENGTH = 500;

function judgeUsageOf(scores: Score[]): Pick<StoredResult, "judgeCost" | "judgeTokens"> {
  const calls = scores
    .flatMap(({ steps = [] }) => steps)
    .filter(({ kind, error }) => kind === "model" && !error);
  const { cost, inputTokens, outputTokens } = usageOfSteps(calls);
  return {
    judgeCost: calls.length > 0 ? cost : 0,
    judgeTokens: inputTokens === null ? null : inputTokens + (outputTokens ?? 0),
  };
}

/** What a result takes from its scores, or from the fault that kept it from having any. */
export function verdictFields(
  error: string | null,
  scores: Score[],
): Pick<StoredResult, "status" | "reason" | "judgeCost" | "judgeTokens"> {
  const reason = error ?? reasonOf(scores);
  return {
    status: error === null ? statusOf(scores) : "error",
    reason: reason && clip(reason, REASON_LENGTH),
    ...judgeUsageOf(scores),
  };
}

export function resultOf(
  run: StoredRun,
  { case: item, revision, position }: PendingCase,
  repeat: number,
  attempt: Attempt,
  recordedColumns: string[],
): NewResult {
  const { input, expected, output, error, steps, scores, latencyMs } = attempt;
  const given = Object.entries(item.columns).filter(
    ([name]) => !recordedColumns.includes(name.toLowerCase()),
  );
  const variables = Object.assign(Object.fromEntries(given), attachmentsField(item.attachments));
  const outputHash = error === null ? hashOfOutput(attempt) : null;
  const answerKey = outputHash && answerKeyOf({ input, variables, expected }, outputHash);
  const common = { runId: run.id, answerKey, latencyMs, ...usageOfSteps(steps) };
  const logId = newId();
  return {
    log: {
      id: logId,
      projectId: run.projectId,
      createdAt: new Date(),
      runNumber: run.number,
      appVersionId: run.appVersionId,
      input,
      variables,
      output,
      error,
      steps,
      scores,
      ...common,
    },
    result: {
      caseId: item.id,
      repeat,
      position,
      revision,
      logId,
      outputHash,
      ...verdictFields(error, scores),
      ...common,
    },
  };
}

import type { Score } from "../../shared/checks/score.ts";
import {
  type Case,
  type CaseVariables,
  type ColumnNames,
  type Turn,
  variablesOf,
} from "../../shared/datasets/case.ts";
import { turnsOf } from "../../shared/datasets/dataset-story.ts";
import { messageOf } from "../../shared/errors.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import type { Step } from "../../shared/logs/step.ts";
import { isMessages, type Message } from "../../shared/messages.ts";
import { isBlank, textOf, valueAt } from "../../shared/values.ts";
import type { AppCall } from "../apps/types.ts";
import { CallError, FatalCallError } from "../base/calls.ts";
import { scoreAll } from "../checks/scoring.ts";
import type { CheckCall, Subject } from "../checks/types.ts";
import { usageOfSteps } from "../logs/usage.ts";
import type { Candidate } from "../suites/compile.ts";

/** What came of giving one case to one app, once. */
export interface Attempt {
  /** For a conversation, all that was said before the last answer. */
  input: unknown;
  expected: unknown;
  output: unknown;
  error: string | null;
  steps: Step[];
  scores: Score[];
  latencyMs: number | null;
}

function asMessages(input: unknown): Message[] {
  return isMessages(input) ? input : [{ role: "user", content: textOf(input) }];
}

/** A reasoning model can spend all its tokens on thought. That is no answer, and must not pass a `not_` check. */
function requireAnswer(output: unknown, steps: Step[]): void {
  if (!isBlank(output) || valueAt(steps.at(-1), "output.finishReason") !== "length") return;
  throw new CallError(
    "The model ran out of tokens before it answered. Raise max_tokens or max_completion_tokens.",
  );
}

/** The suite's checks apply to the last answer, and to an earlier one that has an expected answer. */
async function scoreTurn(
  candidate: Candidate,
  item: Case,
  turn: Turn,
  subject: Subject,
  call: CheckCall,
  number?: number,
): Promise<Score[]> {
  const isLast = number === undefined;
  const shared = isLast || !isBlank(turn.expected) ? await scoreAll(candidate.checks, subject, call) : [];
  const own = [...(turn.checks ?? []), ...(isLast ? item.checks : [])];
  const ofCase =
    own.length > 0 ? await scoreAll(await candidate.checksOfCase(item, own, ["checks"]), subject, call) : [];
  if (isLast) return [...shared, ...ofCase.map((score) => ({ ...score, ofCase: true }))];
  return [...shared, ...ofCase].map((score) => ({
    ...score,
    name: `turn ${number}: ${score.name}`,
    reason: score.reason && `turn ${number}: ${score.reason}`,
    ofCase: true,
  }));
}

async function converse(
  candidate: Candidate,
  item: Case,
  names: ColumnNames,
  call: AppCall,
  attempt: Attempt,
): Promise<void> {
  const turns = turnsOf(item);
  const transcript: Message[] = [];
  let history: Message[] = [];
  for (const [index, turn] of turns.entries()) {
    const isLast = index === turns.length - 1;
    const expected = turn.expected ?? (isLast ? item.expected : null);
    const variables = variablesOf({ ...item, input: turn.input, expected }, names);
    if (turns.length > 1) transcript.push(...asMessages(turn.input));
    Object.assign(attempt, {
      input: turns.length > 1 ? [...transcript] : turn.input,
      expected,
      output: null,
    });

    const stepsBefore = attempt.steps.length;
    const { output, latencyMs, asked } = await candidate.app.answer(variables, { ...call, history });
    if (textOf(output).length > LIMITS.logBytes) {
      throw new CallError(`The answer is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`);
    }
    attempt.output = output;
    if (latencyMs !== null) attempt.latencyMs = (attempt.latencyMs ?? 0) + latencyMs;

    const steps = attempt.steps.slice(stepsBefore);
    if (turns.length > 1) for (const step of steps) step.turn = index + 1;
    requireAnswer(output, steps);
    const subject = {
      variables,
      history: transcript.slice(0, -asMessages(turn.input).length),
      output,
      steps,
      latencyMs,
      cost: usageOfSteps(steps).cost,
    };
    attempt.scores.push(
      ...(await scoreTurn(candidate, item, turn, subject, call, isLast ? undefined : index + 1)),
    );
    if (isLast) return;
    const reply = { role: "assistant", content: textOf(output) };
    transcript.push(reply);
    history = [...history, ...(asked ?? asMessages(turn.input)), reply];
  }
}

/** Runs and scores one case. Only a fault that stops the whole run is thrown: any other is the case's error. */
export async function attemptCase(
  candidate: Candidate,
  item: Case,
  names: ColumnNames,
  policy: CheckCall & Pick<AppCall, "attachments">,
): Promise<Attempt> {
  const { app } = candidate;
  const { input, expected } = item;
  const attempt: Attempt = {
    input,
    expected,
    output: null,
    error: null,
    steps: [],
    scores: [],
    latencyMs: null,
  };
  const call: AppCall = { history: [], step: (step) => attempt.steps.push(step), ...policy };
  const variables = (): CaseVariables => variablesOf(item, names);
  try {
    if (app.setUp) call.fixture = await app.setUp(variables(), call);
    try {
      await converse(candidate, item, names, call, attempt);
    } finally {
      // With a signal of its own, as what a case has set up must be cleared away after Ctrl-C too.
      await app.tearDown?.(variables(), { ...call, signal: new AbortController().signal });
    }
  } catch (error) {
    if (error instanceof FatalCallError || policy.signal.aborted) throw error;
    attempt.error = messageOf(error);
  }
  return attempt;
}

import { setImmediate as letOthersIn } from "node:timers/promises";
import type { Score } from "../../../shared/checks/score.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import type { Step } from "../../../shared/logs/step.ts";
import { CallError, FatalCallError } from "../../base/calls.ts";
import { LIVE_MARK, markingCalls } from "../../base/loops.ts";
import type { Check, CheckCall } from "../../checks/types.ts";
import type { JobContext } from "../../jobs/types.ts";
import type { StoredLog } from "../../logs/logs.ts";
import type { StoredLiveCheck } from "../tables.ts";
import { BudgetedClient, OverBudget } from "./budget.ts";
import { lackFinder, mayBeSlow, subjectOf } from "./needs.ts";
import { type Finding, record } from "./record.ts";
import { compileLive } from "./sources.ts";
import { nextLogs, noteFault } from "./waiting.ts";

const CALLS_AT_ONCE = 4;
const TIMEOUT_MS = 120_000;

/** Whether a fault is the judge's or the database's, and so says nothing about this log. */
function isNotOfLog(error: unknown, { watch }: StoredLiveCheck): boolean {
  if (error instanceof FatalCallError) return true;
  // A refusal by a judge that has never answered is a wrong setting. By one that has, it is about the request.
  const hasAnswered = watch.last !== null || watch.held.length > 0;
  return error instanceof CallError && (error.transient || !hasAnswered);
}

/** Gives the function that passes over a log to which the check does not apply. */
function skipperOf({ source }: StoredLiveCheck): (log: StoredLog) => Finding | undefined {
  const lackOf = lackFinder(source.definition);
  return (log) => {
    const reason =
      log.error === null ? lackOf(subjectOf(log, source)) : "The app gave an error, and no answer.";
    return reason === undefined ? undefined : { log, outcome: "inapplicable", reason };
  };
}

function scorerOf(
  live: StoredLiveCheck,
  check: Check,
  call: CheckCall,
): (log: StoredLog) => Promise<Finding> {
  const { name, informational } = check.definition;
  return async (log) => {
    const subject = subjectOf(log, live.source);
    const steps: Step[] = [];
    const whole = (score: Score): Score => ({
      ...score,
      ...(informational && { informational }),
      ...(steps.length > 0 && { steps }),
    });
    try {
      const ask = () => check.score(subject, { ...call, step: (step) => steps.push(step) });
      const score = await markingCalls(ask, LIVE_MARK);
      if (!score) return { log, outcome: "inapplicable", reason: "The check's value is blank for the log." };
      return { log, outcome: score.passed ? "passed" : "failed", score: whole(score) };
    } catch (error) {
      if (call.signal.aborted || isNotOfLog(error, live)) throw error;
      const reason = messageOf(error);
      const score = whole({ name, source: "check", value: null, passed: null, reason, error: true });
      return { log, outcome: "errors", score, reason };
    }
  };
}

/** Scores the next of a check's waiting logs. A fault that is not about a log leaves them waiting. */
export async function scoreNext({ db, operator, signal }: JobContext, live: StoredLiveCheck): Promise<void> {
  const { environment, config } = operator;
  const save = (findings: Finding[]): Promise<boolean> =>
    record(
      db,
      live.id,
      findings.map(({ log, ...found }) => ({ log, ...environment.mask(found) })),
    );
  const tried: string[] = [];
  try {
    const due = await nextLogs(db, live);
    const skips = due.map(skipperOf(live));
    const skipped = skips.filter((skip) => skip !== undefined);
    if (skipped.length > 0) await save(skipped);
    const logs = due.filter((_, place) => !skips[place]);
    if (logs.length === 0) return;
    const models = new BudgetedClient(db, live.projectId, { environment, prices: config.prices });
    const call = { signal, models, repeat: 0, retries: 0, timeoutMs: TIMEOUT_MS };
    const score = scorerOf(live, await compileLive(operator, live.source), call);
    if (!mayBeSlow(live.source.definition)) {
      const findings: Finding[] = [];
      for (const log of logs) findings.push(await letOthersIn().then(() => score(log)));
      await save(findings);
      return;
    }

    // Each verdict is saved as it comes, so a crash pays twice only for the calls in flight.
    const lane = async (): Promise<void> => {
      for (let log = logs.shift(); log; log = logs.shift()) {
        try {
          if (!(await save([await score(log)]))) logs.length = 0;
        } catch (error) {
          const rest = [log, ...logs.splice(0)];
          if (error instanceof OverBudget) await save(rest.map((log) => ({ log, outcome: "overBudget" })));
          else {
            tried.push(log.id);
            throw error;
          }
        }
      }
    };
    const lanes = await Promise.allSettled(Array.from({ length: live.error ? 1 : CALLS_AT_ONCE }, lane));
    for (const ended of lanes) if (ended.status === "rejected") throw ended.reason;
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof UserError || error instanceof CallError)) throw error;
    await noteFault(db, live, environment.mask(error.message), tried);
  }
}

import { formatCount, formatRate, plural } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { isRunning } from "../../api/runs.ts";
import { runTitle } from "./naming.ts";
import { scoredOf } from "./pass-rate.tsx";

function sum(runs: Run[], term: (run: Run) => number): number {
  return runs.reduce((total, run) => total + term(run), 0);
}

function nameAmong(run: Run, runs: Run[]): string {
  const title = runTitle(run);
  return runs.some((other) => other !== run && runTitle(other) === title)
    ? `${title} (run ${run.number})`
    : title;
}

function describeOne(run: Run, runs: Run[]): string {
  const noun = `${run.unscored > 0 ? "scored " : ""}${run.repeats > 1 ? "answer" : "case"}`;
  const errors = run.errors > 0 ? `, with ${plural(run.errors, "error")}` : "";
  const stop = run.status === "stopped" ? " before it stopped" : "";
  return `${nameAmong(run, runs)} passed ${formatCount(run.passed)} of ${plural(scoredOf(run), noun)} (${formatRate(run.passRate)})${stop}${errors}.`;
}

function describeRates(scored: Run[], runs: Run[]): string | undefined {
  const ranked = scored.toSorted((a, b) => (a.passRate ?? 0) - (b.passRate ?? 0));
  const [low, high] = [ranked[0], ranked.at(-1)];
  if (!low || !high) return undefined;
  if (low === high) return describeOne(low, runs);
  if (formatRate(low.passRate) === formatRate(high.passRate)) {
    const kind = scored.length < runs.length ? "scored runs" : "runs";
    return `${scored.length === 2 ? "Both" : `All ${scored.length}`} ${kind} have a pass rate of ${formatRate(low.passRate)}${scored.some((run) => run.remaining > 0) ? " so far" : ""}.`;
  }
  const rateFor = (run: Run): string =>
    `${formatRate(run.passRate)} for ${nameAmong(run, runs)}${run.status === "stopped" ? " (unfinished)" : ""}`;
  return `Pass rates range from ${rateFor(low)} to ${rateFor(high)}.`;
}

/** What runs come to, in one sentence. It reports the rates, and calls none better: that takes a paired test. */
export function summarise(runs: Run[]): string {
  const total = sum(runs, (run) => run.total);
  const answered = total - sum(runs, (run) => run.remaining);
  const running = runs.filter(isRunning);
  const state = running.every((run) => run.waiting) ? "Waiting for a worker" : "Running";
  if (running.length > 0) return `${state}: ${formatCount(answered)} of ${plural(total, "answer")} so far.`;
  if (answered === 0) return "No answers arrived.";

  const scored = runs.filter((run) => run.passRate !== null);
  const rates = describeRates(scored, runs);
  if (rates) return rates;
  const up = sum(runs, (run) => run.review.up);
  const reviewed = up + sum(runs, (run) => run.review.down);
  if (reviewed === 0) return "No check scored these answers, so the verdict is yours.";
  return `No check scored these answers, and reviewers approved ${formatCount(up)} of ${formatCount(reviewed)}.`;
}

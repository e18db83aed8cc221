import { measuredWords, OWN_JUDGES } from "../../shared/analysis/calibration-words.ts";
import {
  formatCost,
  formatCount,
  formatDuration,
  formatInterval,
  formatRate,
  plural,
  stageOf,
  versionLabel,
} from "../../shared/format.ts";
import type { GateFailure, RunComparison } from "../../shared/runs/gate.ts";
import type { CheckTotal, Run, RunDetail } from "../../shared/runs/run.ts";
import { SIGNIFICANCE } from "../../shared/statistics/rate.ts";
import type { GatedRun } from "../analysis/gate/gate-runs.ts";
import { groupBy } from "../db/queries.ts";
import { holds, type SuiteReport } from "./report.ts";

export function titleOf({ project, name }: SuiteReport): string {
  return `${project} / ${name}`;
}

/** `30 cases × 3 repeats, with the tag commit`. */
export function sizeOf({ runs: [first] }: SuiteReport): string {
  if (!first) return "";
  const { total, repeats, tags, replayed } = first.run;
  const cases = `${plural(total / repeats, "case")}${repeats > 1 ? ` × ${repeats} repeats` : ""}`;
  return [cases, tags.length > 0 && stageOf(tags), replayed && "replayed"].filter(Boolean).join(", ");
}

/** For several suites. */
export function overallSentence(reports: SuiteReport[]): string {
  const failing = reports.filter((report) => !holds(report)).length;
  if (failing === 0) return `All ${reports.length} suites hold.`;
  return `${failing} of ${reports.length} suites ${failing === 1 ? "fails" : "fail"}.`;
}

/** `2 passed, 8 errors of 10`. */
function countsOf({ passed, failed, errors, unscored, total }: Run): string {
  const parts = [
    `${formatCount(passed)} passed`,
    failed > 0 && `${formatCount(failed)} failed`,
    errors > 0 && plural(errors, "error"),
    unscored > 0 && `${formatCount(unscored)} unscored`,
  ];
  return `${parts.filter(Boolean).join(", ")} of ${formatCount(total)}`;
}

export interface Verdict {
  state: "holds" | "fails" | "review";
  sentence: string;
  /** The broken rules that the sentence does not already explain. */
  causes: GateFailure[];
  /** It stopped early, and broke no other rule. */
  isCutShort?: boolean;
}

export function verdictOn({ run, broken }: GatedRun, hasGate: boolean): Verdict {
  const label = versionLabel(run);
  if (broken.length === 0 && run.passRate === null) {
    const { up, down, pending } = run.review;
    const reviewed =
      up + down > 0 ? `; ${formatCount(up)} approved and ${formatCount(down)} rejected already` : "";
    const sentence = `${label}: ${plural(pending, "answer awaits", "answers await")} review${reviewed}.`;
    return { state: "review", sentence, causes: [] };
  }
  const isForReview = run.checks.length === 0 && run.unscored > 0 && run.review.pending > 0;
  const awaiting = isForReview
    ? ` ${plural(run.review.pending, "answer awaits", "answers await")} review.`
    : "";
  const counts = `${label}: ${countsOf(run)}${run.remaining > 0 ? " so far" : ""}.${awaiting}`;
  if (broken.length === 0)
    return { state: "holds", sentence: `${counts}${hasGate ? " The gate holds." : ""}`, causes: [] };
  const causes = broken.filter(({ rule }) => rule !== "unfinished" && (hasGate || rule === "unscored"));
  const sentence = causes.length > 0 ? `${counts} The ${hasGate ? "gate" : "run"} fails:` : counts;
  return { state: "fails", sentence, causes, isCutShort: run.remaining > 0 && causes.length === 0 };
}

/** What the gate's re-runs, and its other comparisons, mean for this one. */
export function gateNotes(comparison: RunComparison): string[] {
  const { confirmed = [], cleared = [] } = comparison.confirmation ?? {};
  const asked = confirmed.length + cleared.length;
  const confirmation =
    asked > 0 &&
    `Of ${plural(asked, "regression")} asked again, ${formatCount(confirmed.length)} held and ` +
      `${formatCount(cleared.length)} passed a re-run.`;
  // Alone, as in `thumbwheel compare`, the same two runs may get a verdict, which must not look like a slip.
  const { verdict, among, pValue } = comparison;
  const correction =
    verdict === "inconclusive" &&
    among > 1 &&
    (pValue ?? 1) < SIGNIFICANCE * among &&
    `The bar is higher, as ${among} runs are compared at once.`;
  return [confirmation, correction].filter((line) => line !== false);
}

const MOST_POWERS = 5;

/** `pass^1 0.420, pass^2 0.273. 26 flaky cases…`, for a run with repeats. */
export function reliabilitySentence({ reliability, flaky }: Run): string {
  const shown = reliability.filter(({ k }) => k < MOST_POWERS || k === reliability.length);
  const powers = shown.map(({ k, all }) => `pass^${k} ${all.toFixed(3)}`).join(", ");
  return `${powers}. ${flaky === 0 ? "No case is" : plural(flaky, "case is", "cases are")} flaky.`;
}

export interface Table {
  header: string[];
  rows: string[][];
}

/** A column is shown only where some run has something to put in it. */
const COLUMNS: [heading: string, cell: (run: Run) => string | false][] = [
  ["Passed", (run) => run.passRate !== null && formatCount(run.passed)],
  ["Failed", (run) => run.passRate !== null && formatCount(run.failed)],
  ["Errors", (run) => run.errors > 0 && formatCount(run.errors)],
  ["Unscored", (run) => run.unscored > 0 && formatCount(run.unscored)],
  ["Not run", (run) => run.remaining > 0 && formatCount(run.remaining)],
  ["Pass rate", (run) => run.passRate !== null && formatRate(run.passRate)],
  ["95% interval", (run) => run.interval !== null && formatInterval(run.interval)],
  ["Cached", (run) => run.cached > 0 && !run.replayed && formatCount(run.cached)],
  [
    "Tokens",
    ({ usage }) => usage.inputTokens !== null && formatCount(usage.inputTokens + (usage.outputTokens ?? 0)),
  ],
  ["Cost", (run) => run.cost !== null && formatCost(run.cost)],
  [
    "Judges",
    ({ judgeCost, judgeTokens }) =>
      judgeCost ? formatCost(judgeCost) : judgeTokens !== null && plural(judgeTokens, "token"),
  ],
  ["Latency", (run) => run.meanLatencyMs !== null && formatDuration(run.meanLatencyMs)],
];

export function runsTable(runs: Run[]): Table {
  const shown = COLUMNS.filter(([, cell]) => runs.some(cell));
  return {
    header: ["App", "Run", ...shown.map(([heading]) => heading)],
    rows: runs.map((run) => [
      versionLabel(run),
      `${run.number} (${run.id})`,
      ...shown.map(([, cell]) => cell(run) || "–"),
    ]),
  };
}

/** Whether the judges behind these totals have been measured. */
export function judgeNotes(totals: CheckTotal[]): string[] {
  // A judge that takes its model from the app is another judge in each run.
  const standings = totals.flatMap(({ name, ofCase, measurement }) =>
    measurement && !ofCase ? { name: `"${name}"`, words: measuredWords(measurement) } : [],
  );
  const notes = [...groupBy(standings, ({ words }) => words)].map(([words, alike]) => {
    const names = [...new Set(alike.map(({ name }) => name))];
    const list = new Intl.ListFormat("en-GB").format(names);
    return names.length === 1 ? `The judge ${list} is ${words}.` : `The judges ${list} are ${words}.`;
  });
  return totals.some(({ ofCase, measurement }) => ofCase && measurement) ? [...notes, OWN_JUDGES] : notes;
}

/** Each check's rate in each run. Nothing for a single rule, whose rate is the run's. */
export function checksTable(runs: RunDetail[]): (Table & { judges: string[] }) | null {
  const totals = runs.flatMap(({ checkTotals }) => checkTotals);
  const checks = [...new Map(totals.map((total) => [total.name, total])).values()];
  if (checks.length < 2 && !checks.some((check) => check.measurement || check.informational)) return null;
  const cell = (total: CheckTotal | undefined): string =>
    total?.interval ? `${formatRate(total.passRate)} (${formatInterval(total.interval)})` : "–";
  return {
    header: ["Check", ...runs.map(versionLabel)],
    rows: checks.map(({ name, informational }) => [
      `${name}${informational ? " (informational)" : ""}`,
      ...runs.map(({ checkTotals }) => cell(checkTotals.find((total) => total.name === name))),
    ]),
    judges: judgeNotes(totals),
  };
}

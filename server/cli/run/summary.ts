import {
  formatCost,
  formatCount,
  formatDuration,
  formatInterval,
  formatRate,
  plural,
  versionLabel,
} from "../../../shared/format.ts";
import type { GateFailure } from "../../../shared/gate.ts";
import type { Run } from "../../../shared/run.ts";
import type { Failure } from "../../analysis/run-results.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { ink, oneLine, table } from "../terminal.ts";

export interface JudgedRun {
  run: Run;
  broken: GateFailure[];
  failures: Failure[];
}

/** A column is shown only where some run has something to put in it. */
const COLUMNS: [heading: string, cell: (run: Run) => string | false][] = [
  ["Passed", (run) => run.passRate !== null && formatCount(run.passed)],
  ["Failed", (run) => run.passRate !== null && formatCount(run.failed)],
  ["Errors", (run) => run.errors > 0 && formatCount(run.errors)],
  ["Unscored", (run) => run.unscored > 0 && formatCount(run.unscored)],
  ["Not run", (run) => run.remaining > 0 && formatCount(run.remaining)],
  ["Pass rate", (run) => run.passRate !== null && ink.bold(formatRate(run.passRate))],
  ["95% interval", (run) => run.interval !== null && formatInterval(run.interval)],
  ["Cached", (run) => run.cached > 0 && !run.replayed && formatCount(run.cached)],
  [
    "Tokens",
    ({ usage }) => usage.inputTokens !== null && formatCount(usage.inputTokens + (usage.outputTokens ?? 0)),
  ],
  ["Cost", (run) => run.cost !== null && formatCost(run.cost)],
  ["Latency", (run) => run.meanLatencyMs !== null && formatDuration(run.meanLatencyMs)],
];

function countsTable(runs: Run[]): string {
  const shown = COLUMNS.filter(([, cell]) => runs.some(cell));
  const header = ["App", "Run", ...shown.map(([heading]) => heading)].map(ink.dim);
  const rows = runs.map((run) => [
    ink.bold(versionLabel(run)),
    ink.dim(run.id),
    ...shown.map(([, cell]) => cell(run) || ink.dim("–")),
  ]);
  return table([header, ...rows], 2);
}

function failureLines({ run, failures }: JudgedRun): string[] {
  if (failures.length === 0) return [];
  const others = run.failed + run.errors - failures.length;
  const lines = failures.flatMap(({ input, output, status, reason }) => {
    const answer = output && ` ${ink.dim("→")} ${oneLine(output, 60)}`;
    const mark = status === "error" ? ink.yellow("!") : ink.red("✗");
    return [`  ${mark} ${oneLine(input, 50)}${answer}`, `    ${ink.dim(oneLine(reason ?? "", 400))}`];
  });
  return [
    "",
    ink.bold(versionLabel(run)),
    ...lines,
    ...(others > 0 ? [ink.dim(`  and ${formatCount(others)} more`)] : []),
  ];
}

/** `2 passed, 8 errors of 10`. */
function countsSentence({ passed, failed, errors, unscored, total }: Run): string {
  const parts = [
    `${formatCount(passed)} passed`,
    failed > 0 && `${formatCount(failed)} failed`,
    errors > 0 && plural(errors, "error"),
    unscored > 0 && `${formatCount(unscored)} unscored`,
  ];
  return `${parts.filter(Boolean).join(", ")} of ${formatCount(total)}`;
}

function verdictLine({ run, broken }: JudgedRun, hasGate: boolean): string {
  const label = versionLabel(run);
  if (run.remaining > 0) return `${ink.yellow("…")} ${label}: ${countsSentence(run)} so far.`;
  if (broken.length === 0 && run.passRate === null) {
    const { up, down, pending } = run.review;
    const reviewed =
      up + down > 0 ? `; ${formatCount(up)} approved and ${formatCount(down)} rejected already` : "";
    return `${ink.cyan("•")} ${label}: ${plural(pending, "answer awaits", "answers await")} review${reviewed}.`;
  }
  const counts = `${label}: ${countsSentence(run)}.`;
  if (broken.length === 0) return `${ink.green("✓")} ${counts}${hasGate ? " The gate holds." : ""}`;
  // Without a gate, the counts already say that something failed.
  const causes = broken.filter(({ rule }) => hasGate || rule === "unscored").map(({ message }) => message);
  return `${ink.red("✗")} ${counts}${causes.length > 0 ? ` The ${hasGate ? "gate" : "run"} fails: ${causes.join("; ")}.` : ""}`;
}

export function summaryOf(suite: Suite, judged: JudgedRun[], url: string): string {
  const runs = judged.map(({ run }) => run);
  const [first] = runs;
  if (!first) return "";
  const repeats = first.repeats > 1 ? ` × ${first.repeats} repeats` : "";
  const size = `${plural(first.total / first.repeats, "case")}${repeats}${first.replayed ? ", replayed" : ""}`;
  return [
    `${ink.bold(`${suite.project} / ${suite.name}`)}  ${ink.dim(size)}`,
    "",
    countsTable(runs),
    ...judged.flatMap(failureLines),
    "",
    ...judged.map((one) => verdictLine(one, suite.definition.gate !== undefined)),
    "",
    `Review: ${ink.cyan(url)} ${ink.dim("(while thumbwheel serve runs)")}`,
  ].join("\n");
}

import type { ComparisonDetail } from "../../../shared/analysis/comparison.ts";
import { comparisonTitle } from "../../../shared/analysis/comparison-words.ts";
import { formatCount, versionLabel } from "../../../shared/format.ts";
import type { GatedRun } from "../../analysis/gate/gate-runs.ts";
import { compareWithVersionBefore, readFailures } from "../../analysis/runs/operations.ts";
import type { Store } from "../../projects/store.ts";
import { holds, type SuiteReport } from "../../reports/report.ts";
import { comparisonWords, summarise } from "../../reports/summary.ts";
import { overallSentence, sizeOf, type Table, titleOf, type Verdict } from "../../reports/words.ts";
import { comparisonLines } from "../common/comparison-lines.ts";
import { gridLink } from "../common/links.ts";
import { ink, oneLine, table } from "../common/terminal.ts";

const FAILURES_SHOWN = 3;
const MARKS = { holds: ink.green("✓"), fails: ink.red("✗"), review: ink.cyan("•") };

function drawn({ header, rows }: Table, texts: number): string {
  const paint = (cell: string, column: number): string => {
    if (cell === "–" || header[column] === "Run") return ink.dim(cell);
    return ["App", "Pass rate"].includes(header[column] ?? "") ? ink.bold(cell) : cell;
  };
  return table([header.map(ink.dim), ...rows.map((row) => row.map(paint))], texts);
}

/** The cases that regressed or that a rule names come before those that have long been failing. */
async function failureLines(store: Store, { run, broken, comparison }: GatedRun): Promise<string[]> {
  const named = [...broken.flatMap(({ caseIds = [] }) => caseIds), ...(comparison?.regressions ?? [])];
  const first = [...new Set(named)].slice(0, FAILURES_SHOWN);
  const failures = await store.call(readFailures, { run: run.id, limit: FAILURES_SHOWN, first });
  if (failures.length === 0) return [];
  const others = run.failed + run.errors - failures.length;
  const lines = failures.flatMap(({ caseId, input, output, status, reason }) => {
    const answer = output && ` ${ink.dim("→")} ${oneLine(output, 60)}`;
    const mark = status === "error" ? ink.yellow("!") : ink.red("✗");
    const change = comparison?.regressions.includes(caseId) ? `${ink.red("regressed:")} ` : "";
    return [
      `  ${mark} ${oneLine(input, 50)}${answer}`,
      `    ${change}${ink.dim(oneLine(reason ?? "", 400))}`,
    ];
  });
  return [
    ink.bold(versionLabel(run)),
    ...lines,
    ...(others > 0 ? [ink.dim(`  and ${formatCount(others)} more`)] : []),
  ];
}

function verdictLines({ state, sentence, causes, isCutShort }: Verdict): string[] {
  return [
    `${isCutShort ? ink.yellow("…") : MARKS[state]} ${sentence}`,
    ...causes.map(({ rule, message }) => `    ${ink.red(`${rule}:`)} ${oneLine(message, 1000)}`),
  ];
}

function editOf(
  store: Store,
  { run: { id, dataset, app, tags } }: GatedRun,
): Promise<ComparisonDetail | undefined> {
  return store.call(compareWithVersionBefore, { run: id, dataset, app, tags });
}

export async function summaryOf(store: Store, report: SuiteReport): Promise<string> {
  const { comparisons, verdicts, runs, reliability, checks, judges } = summarise(report);
  // One app with no baseline has no comparison of its own, and whoever edited it wants one.
  const [lone] = report.runs.length === 1 ? report.runs : [];
  const edit = lone && !lone.comparison && (await editOf(store, lone));
  const url = edit ? await gridLink(store, [edit.base.id, edit.new.id]) : report.url;
  const paragraphs = [
    [`${ink.bold(titleOf(report))}  ${ink.dim(sizeOf(report))}`],
    comparisons.flatMap(comparisonLines),
    edit ? comparisonLines(comparisonWords(comparisonTitle(edit.base, edit.new), edit)) : [],
    runs ? [drawn(runs, 2)] : [],
    reliability,
    checks ? [drawn(checks, 1), ...judges.map(ink.dim)] : [],
    ...(await Promise.all(report.runs.map((gated) => failureLines(store, gated)))),
    verdicts.flatMap(verdictLines),
    [`Review: ${ink.cyan(url)}${store.url ? "" : ` ${ink.dim("(while thumbwheel serve runs)")}`}`],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

/** The last words after several suites. */
export function overallOf(reports: SuiteReport[]): string {
  const lines = reports.map((report) => {
    const rules = new Set(report.runs.flatMap(({ broken }) => broken.map(({ rule }) => rule)));
    const cause = report.runs.length === 0 ? "could not be run" : [...rules].join(", ");
    const sharesFile = reports.some((other) => other !== report && other.file === report.file);
    const title = sharesFile ? `${report.file} (${report.name})` : report.file;
    return `${MARKS[holds(report) ? "holds" : "fails"]} ${title}  ${ink.dim(cause)}`.trimEnd();
  });
  return [ink.bold(overallSentence(reports)), ...lines].join("\n");
}

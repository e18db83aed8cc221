import { comparisonSentence } from "../../shared/analysis/comparison-words.ts";
import { versionLabel } from "../../shared/format.ts";
import { clip } from "../../shared/values.ts";
import type { GatedRun } from "../analysis/gate/gate-runs.ts";
import { type RunResult, resultsOfRun, titleOfColumns } from "../analysis/runs/results.ts";
import type { Store } from "../projects/store.ts";
import { type Telling, tell } from "./fates.ts";
import { inOneLine, type Markup, markup } from "./markup.ts";
import type { SuiteReport } from "./report.ts";
import { checksTable, titleOf, verdictOn } from "./words.ts";

const TEXT_LENGTH = 4000;

function storyText({ setup, question, expected, actual, reasons }: Telling): string {
  const parts = [...setup, ["Question", question], ["Expected", expected], ["Actual", actual]];
  return [
    ...parts.filter(([, text]) => text).map(([name, text]) => `${name}: ${text}`),
    ...reasons.map(({ name, status, text }) => `${name} (${status})${text && `: ${text}`}`),
  ].join("\n");
}

function testCase(result: RunResult, place: Markup, hasRepeats: boolean): Markup {
  const { caseId, repeat, status, latencyMs } = result;
  const telling = tell(result, TEXT_LENGTH);
  const title = telling.question || titleOfColumns(result.columns);
  // CI services follow a test by its name, so the id keeps two cases with one question apart.
  const name = `${clip(inOneLine(title), 100)} [${caseId}]${hasRepeats ? ` #${repeat + 1}` : ""}`;
  const deciding = result.scores.filter(({ source, informational }) => source === "check" && !informational);
  const cause = deciding.find(({ passed }) => passed === (status === "error" ? null : false));
  const message = clip(inOneLine(result.error ?? cause?.reason ?? ""), 500);
  const about = markup`type="${result.error === null ? cause?.name : "app"}" message="${message}"`;
  const body = {
    passed: "",
    failed: markup`<failure ${about}>${storyText(telling)}</failure>`,
    error: markup`<error ${about}>${storyText(telling)}</error>`,
    unscored: markup`<skipped message="No check scored this answer."/>`,
  }[status];
  const time = ((latencyMs ?? 0) / 1000).toFixed(3);
  return markup`    <testcase name="${inOneLine(name)}" ${place} time="${time}">${body}</testcase>\n`;
}

/** A gate can fail with no failed case, as on cost. It is then a test of its own, lest the report be green. */
function failsUnseen({ run, broken }: GatedRun): boolean {
  return broken.length > 0 && run.failed + run.errors === 0;
}

interface Counts {
  tests: number;
  failures: number;
  errors: number;
  skipped: number;
}

const NOT_RUN: Counts = { tests: 1, failures: 0, errors: 1, skipped: 0 };

function countsOf(gated: GatedRun): Counts {
  const { total, remaining, failed, errors, unscored } = gated.run;
  const gate = Number(failsUnseen(gated));
  return { tests: total - remaining + gate, failures: failed + gate, errors, skipped: unscored };
}

function countAttributes(all: Counts[]): Markup {
  const sum = (field: keyof Counts): number => all.reduce((total, counts) => total + counts[field], 0);
  return markup`tests="${sum("tests")}" failures="${sum("failures")}" errors="${sum("errors")}" skipped="${sum("skipped")}"`;
}

async function* testSuite(store: Store, report: SuiteReport, gated: GatedRun): AsyncGenerator<Markup> {
  const { stored, run, broken, comparison } = gated;
  // Versions count from 1 in every new database, so a name has one only to tell a suite's entries apart.
  const isShared = report.runs.some((other) => other !== gated && other.run.app === run.app);
  const name = `${titleOf(report)} / ${isShared ? versionLabel(run) : run.app}`;
  const place = markup`classname="${name}" file="${report.file}"`;
  const seconds =
    ((run.finishedAt ? Date.parse(run.finishedAt) : Date.now()) - Date.parse(run.createdAt)) / 1000;
  const times = markup`time="${seconds.toFixed(3)}" timestamp="${run.createdAt.slice(0, 19)}"`;
  const rules = broken.map(({ rule, message }) => `${rule}: ${message}`);
  const summary = [
    comparison && comparisonSentence(comparison.title, comparison),
    verdictOn(gated, report.hasGate).sentence,
    ...rules,
    ...(checksTable([run])?.judges ?? []),
    report.error?.message,
  ]
    .filter(Boolean)
    .join("\n");

  yield markup`  <testsuite name="${name}" ${countAttributes([countsOf(gated)])} ${times}>\n`;
  if (failsUnseen(gated)) {
    const failure = markup`<failure type="${broken[0]?.rule}" message="${inOneLine(rules.join("; "))}">${summary}</failure>`;
    yield markup`    <testcase name="gate" ${place} time="0">${failure}</testcase>\n`;
  }
  for await (const result of resultsOfRun(store, stored)) yield testCase(result, place, run.repeats > 1);
  yield markup`    <system-out>${summary}</system-out>\n  </testsuite>\n`;
}

function suiteNotRun(report: SuiteReport): Markup {
  const message = report.error?.message ?? "";
  const error = markup`<error type="${report.error?.code}" message="${inOneLine(message)}">${message}</error>`;
  return markup`  <testsuite name="${titleOf(report)}" ${countAttributes([NOT_RUN])} time="0">
    <testcase name="run" classname="${titleOf(report)}" file="${report.file}" time="0">${error}</testcase>
  </testsuite>\n`;
}

/** A test suite for each run, and a test for each result. */
export async function* junitReport(
  storeOf: (project: string) => Store,
  reports: SuiteReport[],
): AsyncGenerator<string> {
  const counts = reports.flatMap(({ runs }) => (runs.length > 0 ? runs.map(countsOf) : NOT_RUN));
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="thumbwheel" ${countAttributes(counts).text}>\n`;
  for (const report of reports) {
    if (report.runs.length === 0) yield suiteNotRun(report).text;
    for (const gated of report.runs)
      for await (const part of testSuite(storeOf(report.project), report, gated)) yield part.text;
  }
  yield "</testsuites>\n";
}

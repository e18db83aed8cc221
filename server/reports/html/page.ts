import type { Store } from "../../projects/store.ts";
import { Markup, markup } from "../markup.ts";
import type { SuiteReport } from "../report.ts";
import { type ComparisonWords, summarise } from "../summary.ts";
import { overallSentence, sizeOf, type Table, titleOf, type Verdict } from "../words.ts";
import { gridOf } from "./grid.ts";
import { marked } from "./marks.ts";
import { STYLES } from "./styles.ts";

/** Were any text to escape its place, it could still run nothing and load nothing. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

const VERDICT_MARKS = {
  holds: ["good", "Holds"],
  fails: ["bad", "Fails"],
  review: ["faint", "For review"],
} as const;

function comparisonOf({ title, verdict, figures, notes, warnings }: ComparisonWords): Markup {
  return markup`<div>
<p class="lead">${title}: <strong class="${verdict}">${verdict}</strong>, ${figures}</p>
<p class="faint">${notes.join(" ")}</p>
${warnings.map((warning) => marked("warn", "Warning", warning))}</div>`;
}

function verdictOf({ state, sentence, causes }: Verdict): Markup {
  const [tone, label] = VERDICT_MARKS[state];
  const rules = causes.map(
    ({ rule, message }) => markup`<li><code class="bad">${rule}</code> &nbsp;${message}</li>`,
  );
  return marked(tone, label, markup`${sentence}${rules.length > 0 && markup`<ul>${rules}</ul>`}`);
}

function tableOf({ header, rows }: Table): Markup {
  const body = rows.map(
    ([name, ...cells]) =>
      markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`,
  );
  const head = header.map((cell) => markup`<th scope="col">${cell}</th>`);
  return markup`<div class="figures" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function summaryOf(report: SuiteReport): Markup {
  const { error, description } = report;
  const { comparisons, verdicts, runs, reliability, checks, judges } = summarise(report);
  const stop = error && marked("warn", "Error", markup`<p class="text">${error.message}</p>`);
  return markup`<div><h2>${titleOf(report)} <small>${sizeOf(report)}</small></h2><p class="faint">${description}</p></div>
${comparisons.length > 0 && markup`<div class="stack">${comparisons.map(comparisonOf)}</div>`}
<div class="stack">${verdicts.map(verdictOf)}${stop}</div>
${
  runs &&
  markup`<div class="stack"><div class="tables">${tableOf(runs)}${checks && tableOf(checks)}</div>
${[...reliability, ...judges].map((note) => markup`<p class="faint">${note}</p>`)}</div>`
}\n`;
}

/** One file that needs no server, network or script. */
export async function* htmlReport(
  storeOf: (project: string) => Store,
  reports: SuiteReport[],
): AsyncGenerator<string> {
  const run = reports.flatMap(({ runs }) => runs)[0]?.run;
  const when = `${(run?.createdAt ?? new Date().toISOString()).slice(0, 16).replace("T", " ")} UTC`;
  const about = [when, run?.commit && `commit ${run.commit.slice(0, 7)}`].filter(Boolean).join(" · ");
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${reports.length > 1 ? overallSentence(reports) : reports.map(titleOf)} · Thumbwheel</title>
<style>${new Markup(STYLES)}</style></head><body>
<header><h1>Thumbwheel</h1>${reports.length > 1 && markup`<p>${overallSentence(reports)}</p>`}<p class="faint">${about}</p></header>
<main>\n`.text;
  for (const [index, report] of reports.entries()) {
    yield markup`<section>${summaryOf(report)}`.text;
    for await (const part of gridOf(storeOf(report.project), report.runs, `suite-${index}`)) yield part.text;
    yield "</section>\n";
  }
  yield "</main></body></html>\n";
}

import { formatCount, formatInterval, formatRate, plural, versionLabel } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import type { GatedRun } from "../../analysis/gate/gate-runs.ts";
import { groupBy } from "../../db/queries.ts";
import type { Store } from "../../projects/store.ts";
import {
  ENDING_WORDS,
  ENDINGS,
  type Ending,
  type Fate,
  fatesOf,
  isTrouble,
  type Telling,
  tellCases,
} from "../fates.ts";
import { type Markup, markup } from "../markup.ts";
import { marked, type Tone } from "./marks.ts";

/** Past these, a browser takes too long to open the file. */
const MOST_ROWS = 2000;
const TEXT_LENGTH = 4000;

const TONES: Record<Ending, Tone> = {
  ...{ regressed: "bad", failed: "bad", rejected: "bad", error: "warn" },
  ...{ unscored: "faint", approved: "good", passed: "good" },
};

function facts(pairs: [name: string, text: string][]): Markup {
  return markup`<dl>${pairs.map(([name, text]) => markup`<dt>${name}</dt><dd class="text">${text}</dd>`)}</dl>`;
}

function caseCell(caseId: string, { question, expected, setup }: Telling): Markup {
  const title = question || setup.map(([name, text]) => `${name}: ${text}`).join("\n") || caseId;
  return markup`<th scope="row"><details><summary><span class="text">${title}</span>${
    expected && markup`<small class="text">expected ${expected}</small>`
  }</summary>${facts([...setup, ["id", caseId]])}</details></th>`;
}

function answerCell(fate: Fate | undefined, telling: Telling | undefined): Markup {
  if (!fate || !telling) return markup`<td class="faint">Not run</td>`;
  const { ending, passed, answers } = fate;
  const { actual, reasons } = telling;
  const badges = [
    ["regressed", "rejected", "approved"].includes(ending) &&
      markup`<span class="badge ${ending !== "approved" && "bad"}">${ENDING_WORDS[ending]}</span>`,
    answers > 1 && ending !== "unscored" && markup`<span class="badge">${passed} of ${answers}</span>`,
  ];
  const answer = actual
    ? markup`<span class="text">${actual}</span>`
    : markup`<span class="faint">No answer</span>`;
  const reason = isTrouble(ending) && markup`<small class="text reason">${reasons[0]?.text}</small>`;
  const verdicts = facts(reasons.map(({ name, status, text }) => [`${name}: ${status}`, text]));
  const content = markup`<details><summary>${answer}${reason}${badges}</summary>${verdicts}</details>`;
  return markup`<td>${marked(TONES[ending], ENDING_WORDS[ending], content)}</td>`;
}

function heading(run: Run): Markup {
  const rate =
    run.interval &&
    markup`<div>${formatRate(run.passRate)} <span class="faint">(${formatInterval(run.interval)})</span></div>`;
  return markup`<th scope="col"><strong>${versionLabel(run)}</strong>${rate}</th>`;
}

/** Radio buttons that the style sheet acts on, so that the file needs no script. */
function filters(group: string, worst: Ending[]): Markup {
  const trouble = worst.filter(isTrouble).length;
  const choices = [
    ["all", "All", worst.length],
    ["regressed", "Regressed", worst.filter((ending) => ending === "regressed").length],
    ["trouble", "Need a look", trouble],
    ["fine", "The rest", trouble > 0 ? worst.length - trouble : 0],
  ] as const;
  const labels = choices.map(
    ([value, label, count]) =>
      count > 0 &&
      markup`<label><input class="unseen" type="radio" name="${group}" value="${value}" ${value === "all" && "checked"}>${label} <span class="faint">${formatCount(count)}</span></label>`,
  );
  return markup`<fieldset class="filters" aria-label="Cases to show">${labels}</fieldset>`;
}

/** Cases by runs, with those that went worst in any run first. `group` is a name that no other grid has. */
export async function* gridOf(store: Store, runs: GatedRun[], group: string): AsyncGenerator<Markup> {
  const fates = await Promise.all(runs.map((gated) => fatesOf(store, gated)));
  const worstFirst = fates
    .flat()
    .sort((a, b) => ENDINGS.indexOf(a.ending) - ENDINGS.indexOf(b.ending) || a.position - b.position);
  const all = [...groupBy(worstFirst, ({ caseId }) => caseId).values()].flatMap(([worst]) => worst ?? []);
  if (all.length === 0) return;
  const rows = all.slice(0, MOST_ROWS);
  const wanted = new Set(rows.map(({ caseId }) => caseId));
  const columns = await Promise.all(
    runs.map(async (gated, index) => ({
      fates: new Map(fates[index]?.map((fate) => [fate.caseId, fate])),
      tellings: await tellCases(store, gated, wanted, TEXT_LENGTH),
    })),
  );

  const endings = rows.map(({ ending }) => ending);
  yield markup`<div class="cases stack">${filters(group, endings)}<div class="scroller"><table class="grid">
<thead><tr><th scope="col"><strong>Case</strong></th>${runs.map(({ run }) => heading(run))}</tr></thead><tbody>\n`;
  for (const { caseId, ending } of rows) {
    const [telling] = columns.flatMap(({ tellings }) => tellings.get(caseId) ?? []);
    const cells = columns.map(({ fates, tellings }) => answerCell(fates.get(caseId), tellings.get(caseId)));
    yield markup`<tr class="${ending} ${isTrouble(ending) && "trouble"}">${telling && caseCell(caseId, telling)}${cells}</tr>\n`;
  }
  const left = all.length - rows.length;
  const note = `${plural(left, "more case")} that went no worse ${left === 1 ? "is" : "are"} in the dashboard and in thumbwheel export run.`;
  yield markup`</tbody></table></div>${left > 0 && markup`<p class="faint">${note}</p>`}</div>\n`;
}

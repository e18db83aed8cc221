import { plural, versionLabel } from "../../shared/format.ts";
import { clip } from "../../shared/values.ts";
import type { GatedRun } from "../analysis/gate/gate-runs.ts";
import type { Store } from "../projects/store.ts";
import { type Ending, type Fate, fatesOf, fateWords, isTrouble, type Telling, tellCases } from "./fates.ts";
import { code, item, prose, table } from "./markdown-text.ts";
import { holds, type SuiteReport } from "./report.ts";
import { summarise } from "./summary.ts";
import { overallSentence, sizeOf, titleOf } from "./words.ts";

/** GitHub takes 65,536 characters in a comment. The rest is for the notes on what was left out, and the caller. */
const MOST_BYTES = 60_000;
/** More than this many cannot fit, however short. */
const MOST_STORIES = 600;
const TEXT_LENGTH = 700;
const MOST_REASONS = 6;

const MARKS: Record<Ending | "holds" | "fails" | "review", string> = {
  ...{ holds: "✅", passed: "✅", approved: "👍", fails: "❌", failed: "❌", regressed: "❌" },
  ...{ error: "⚠️", rejected: "👎", unscored: "⚪", review: "⚪" },
};

function summaryOf(report: SuiteReport): string[] {
  const { comparisons, verdicts, runs, reliability, checks, judges } = summarise(report);
  const { error } = report;
  const verdictLines = verdicts.flatMap(({ state, sentence, causes }) => [
    `- ${MARKS[state]} ${prose(sentence)}`,
    ...causes.map(({ rule, message }) => `  - ${code(rule)}: ${prose(message)}`),
  ]);
  return [
    `## ${MARKS[holds(report) ? "holds" : "fails"]} ${prose(titleOf(report))}`,
    ...comparisons.map(
      ({ title, verdict, figures, notes, warnings }) =>
        `**${prose(title)}: ${verdict}**, ${[figures, ...notes, ...warnings].map(prose).join(" ")}`,
    ),
    verdictLines.join("\n"),
    error && item(runs ? "**It stopped:**" : "**It could not be run:**", clip(error.message, 2000)),
    runs && prose([`${sizeOf(report)}.`, clip(report.description ?? "", 500)].join(" ")),
    runs && table(runs, 2),
    ...reliability.map(prose),
    checks && table(checks, 1),
    prose(judges.join(" ")),
  ].flatMap((block) => block || []);
}

function storyOf(fate: Fate, { setup, question, expected, actual, reasons }: Telling): string {
  const telling = isTrouble(fate.ending) ? reasons.filter(({ status }) => status !== "passed") : reasons;
  const lines = [
    ...setup.map(([name, text]) => item(`**Setup**, ${prose(clip(name, 60))}:`, clip(text, TEXT_LENGTH / 2))),
    question && item("**Question:**", question),
    expected && item("**Expected:**", expected),
    item("**Actual:**", actual),
    ...telling.slice(0, MOST_REASONS).map(({ name, status, text }) => {
      const label = `**${status[0]?.toUpperCase()}${status.slice(1)}**, ${prose(name)}`;
      return text ? item(`${label}:`, text) : `- ${label}`;
    }),
    telling.length > MOST_REASONS && `- And ${plural(telling.length - MOST_REASONS, "more check")}.`,
  ];
  return `#### ${MARKS[fate.ending]} ${fateWords(fate)}: ${code(fate.caseId)}\n\n${lines.filter(Boolean).join("\n")}`;
}

/** The stories of one run's failures, or of its other cases. */
interface Section {
  heading: string;
  isTrouble: boolean;
  count: number;
  stories: string[];
  /** How many of them fit. */
  told: number;
}

async function sectionsOf(store: Store, gated: GatedRun, name: string): Promise<Section[]> {
  // A case that a rule of the gate names must not be the one that is left out.
  const named = new Set(gated.broken.flatMap(({ caseIds = [] }) => caseIds));
  const fates = (await fatesOf(store, gated)).sort(
    (a, b) => Number(named.has(b.caseId)) - Number(named.has(a.caseId)),
  );
  const wanted = new Set(fates.slice(0, MOST_STORIES).map(({ caseId }) => caseId));
  const tellings = await tellCases(store, gated, wanted, TEXT_LENGTH);
  return [true, false].map((kind) => {
    const some = fates.filter(({ ending }) => isTrouble(ending) === kind);
    const stories = some.flatMap((fate) => {
      const telling = tellings.get(fate.caseId);
      return telling ? storyOf(fate, telling) : [];
    });
    const what = kind ? plural(some.length, "case needs", "cases need") : plural(some.length, "other case");
    const heading = `${prose(name)}: ${what}${kind ? " a look" : ""}`;
    return { heading, isTrouble: kind, count: some.length, stories, told: 0 };
  });
}

function blocksOf({ heading, isTrouble, count, stories, told }: Section): string[] {
  if (told === 0) return [];
  const body = [
    ...stories.slice(0, told),
    ...(told < count ? [`And ${plural(count - told, "more", "more")}.`] : []),
  ];
  if (isTrouble) return [`### ${heading}`, ...body];
  // Markdown is read inside a summary only after a blank line.
  return ["<details><summary>", heading, "</summary>", ...body, "</details>"];
}

/** Summaries first, then every run's failures in turn, then the other cases, for as long as they fit a comment. */
export async function* markdownReport(
  storeOf: (project: string) => Store,
  reports: SuiteReport[],
): AsyncGenerator<string> {
  let room = MOST_BYTES;
  const fits = (...blocks: string[]): boolean => {
    const size = Buffer.byteLength(`${blocks.join("\n\n")}\n\n`);
    if (size <= room) room -= size;
    else return false;
    return true;
  };
  const failingFirst = reports.toSorted((a, b) => Number(holds(a)) - Number(holds(b)));
  const allSummaries = [
    ...(reports.length > 1 ? [`**${overallSentence(reports)}**`] : []),
    ...failingFirst.flatMap(summaryOf),
  ];
  const overflow = allSummaries.findIndex((block) => !fits(block));
  const summaries = overflow < 0 ? allSummaries : allSummaries.slice(0, overflow);

  const sections: Section[] = [];
  for (const report of failingFirst) {
    for (const gated of report.runs) {
      const name = `${reports.length > 1 ? `${report.name}, ` : ""}${versionLabel(gated.run)}`;
      sections.push(...(await sectionsOf(storeOf(report.project), gated, name)));
    }
  }
  for (const kind of [true, false]) {
    // No pass is told while a failure is left out.
    if (!kind && sections.some((one) => one.isTrouble && one.told < one.count)) break;
    for (let open = sections.filter((one) => one.isTrouble === kind); open.length > 0; ) {
      open = open.filter((section) => {
        const story = section.stories[section.told];
        const frame = section.told === 0 ? blocksOf({ ...section, stories: [], told: 1, count: 1e6 }) : [];
        return story !== undefined && fits(...frame, story) && ++section.told > 0;
      });
    }
  }

  const untold = sections.reduce((sum, { count, told }) => sum + count - told, 0);
  const left = `${overflow < 0 ? "" : "Some summaries and "}${plural(untold, "case")}`;
  const note = `${left} did not fit in a comment. The HTML and JUnit reports and the dashboard hold more.`;
  const inOrder = sections.toSorted((a, b) => Number(b.isTrouble) - Number(a.isTrouble));
  const blocks = [...summaries, ...inOrder.flatMap(blocksOf), ...(untold > 0 || overflow >= 0 ? [note] : [])];
  yield `${blocks.join("\n\n")}\n`;
}

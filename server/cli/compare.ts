import type { ComparisonDetail, Difference, Measure } from "../../shared/analysis/comparison.ts";
import { comparisonTitle, formatDifference } from "../../shared/analysis/comparison-words.ts";
import { formatCost, formatCount, formatDuration, formatRate } from "../../shared/format.ts";
import { compareTwoRuns } from "../analysis/comparison/operations.ts";
import { readSummaries } from "../analysis/runs/operations.ts";
import { comparisonWords } from "../reports/summary.ts";
import { judgeNotes } from "../reports/words.ts";
import { comparisonLines, VERDICT_INK } from "./common/comparison-lines.ts";
import { gridLink } from "./common/links.ts";
import { ink, oneLine, print, printJson, table } from "./common/terminal.ts";
import { runNamed, withStored } from "./storage/lookup.ts";

export interface CompareFlags {
  by?: Measure;
  project?: string;
  json?: boolean;
}

const TAGS_SHOWN = 12;

function breakdown(heading: string, rows: (Difference & { name: string; graded?: boolean })[]): string[] {
  const header = [heading, "Cases", "Base", "New", "Difference", ""].map(ink.dim);
  const lines = rows.map((row) => {
    const rate = (value = 0): string => (row.graded ? value.toFixed(2) : formatRate(value));
    const verdict = row.verdict === "inconclusive" ? "" : VERDICT_INK[row.verdict](row.verdict);
    return [
      oneLine(row.name, 40),
      formatCount(row.compared),
      rate(row.rates?.base),
      rate(row.rates?.new),
      formatDifference(row),
      verdict,
    ];
  });
  return ["", table([header, ...lines])];
}

function describe(detail: ComparisonDetail): string[] {
  const { checks, tags, meanCost: cost, meanLatencyMs: latency } = detail;
  const usage = [
    cost && `Cost an answer: ${formatCost(cost.base)} → ${formatCost(cost.new)}.`,
    latency && `Latency: ${formatDuration(latency.base)} → ${formatDuration(latency.new)}.`,
  ].filter(Boolean);
  return [
    ...comparisonLines(comparisonWords(comparisonTitle(detail.base, detail.new), detail)),
    ...(checks.length > 1 || checks[0]?.graded ? breakdown("Check", checks) : []),
    ...(tags.length > 0 ? breakdown("Tag", tags.slice(0, TAGS_SHOWN)) : []),
    ...(usage.length > 0 ? ["", usage.join(" ")] : []),
  ];
}

export function compare(baseId: string, newId: string, { by, project, json }: CompareFlags): Promise<void> {
  return withStored(async (storage) => {
    const { run: base } = await runNamed(storage, baseId, project);
    const { run: next, store } = await runNamed(storage, newId, project);
    const detail = await store.call(compareTwoRuns, { base: base.id, run: next.id, by });
    if (json) return printJson(detail);
    print(describe(detail).join("\n"));
    const runs = detail.by === "checks" ? await store.call(readSummaries, { runs: [base.id, next.id] }) : [];
    for (const note of judgeNotes(runs.flatMap(({ checkTotals }) => checkTotals)))
      print(ink.dim(oneLine(note, 400)));
    if (base.datasetId === next.datasetId)
      print(`\nSide by side: ${ink.cyan(await gridLink(store, [base.id, next.id]))}`);
  });
}

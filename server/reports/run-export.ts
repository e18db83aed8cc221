import type { Readable } from "node:stream";
import type { Score } from "../../shared/checks/score.ts";
import { resultsOfRun } from "../analysis/runs/results.ts";
import { type ExportFormat, writeRows } from "../datasets/writing/write-rows.ts";
import type { Store } from "../projects/store.ts";
import type { StoredRun } from "../runs/tables.ts";

const FIRST = ["caseId", "repeat", "logId", "input", "expected", "output", "status"];
const LAST = ["error", "toolCalls", "columns", "tags", "cached", "latencyMs", "cost", "usage"];

function cellsOf(name: string, score: Score | undefined): [string, unknown][] {
  return [
    [`score: ${name}`, score?.value],
    [`reason: ${name}`, score?.reason],
  ];
}

/** A run's results as a file. A table also gives each of the suite's checks columns that can be sorted by. */
export function exportRunResults(store: Store, run: StoredRun, format: ExportFormat): Readable {
  const checks = format === "jsonl" ? [] : run.checks.map(({ name }) => name);
  async function* rows(): AsyncGenerator<Record<string, unknown>> {
    for await (const result of resultsOfRun(store, run)) {
      const scoreOf = (name: string): Score | undefined =>
        result.scores.find((score) => score.source === "check" && score.name === name);
      // A judge's calls, with its whole prompt, are no part of what the app did. The log has them.
      const scores = result.scores.map(({ steps: _, ...score }) => score);
      yield {
        ...result,
        scores,
        ...Object.fromEntries(checks.flatMap((name) => cellsOf(name, scoreOf(name)))),
      };
    }
  }
  const perCheck = checks.flatMap((name) => cellsOf(name, undefined).map(([column]) => column));
  return writeRows(format, [...FIRST, ...perCheck, "scores", ...LAST], rows());
}

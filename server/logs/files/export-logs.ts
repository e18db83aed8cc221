import type { Readable } from "node:stream";
import type { Page } from "../../../shared/api.ts";
import { type ExportFormat, writeRows } from "../../datasets/writing/write-rows.ts";
import { chunksOf } from "../../db/queries.ts";
import { pageOfLogs } from "../lists/pages.ts";
import type { LogSelection } from "../lists/selection.ts";
import { logsAt } from "../logs.ts";

const FIRST = [
  "id",
  "createdAt",
  "app",
  "version",
  "versionName",
  "userId",
  "conversationId",
  "input",
  "output",
  "error",
];
const LAST = ["latencyMs", "cost", "usage", "scores", "metadata", "variables", "steps"];

/** Few, as each may be 8 MB. */
const WHOLE_LOGS_AT_ONCE = 25;

/** Whole logs, oldest first. A table also gives each score and metadata key a column that can be sorted by. */
export function exportLogs(selection: LogSelection, format: ExportFormat): Readable {
  const { db, projectId, source } = selection;
  const fields = format === "jsonl" ? { scores: [], metadata: [] } : selection.fields;

  async function* rows(): AsyncGenerator<Record<string, unknown>> {
    let cursor: string | undefined;
    do {
      const page: Page<{ seq: number }> = await pageOfLogs(selection, "createdAt", { limit: 5000, cursor });
      for (const chunk of chunksOf(page.items, WHOLE_LOGS_AT_ONCE)) {
        for (const log of await logsAt(
          db,
          projectId,
          chunk.map(({ seq }) => seq),
        )) {
          yield {
            ...log,
            scores: log.scores.map(({ steps: _, ...score }) => score),
            ...Object.fromEntries(log.scores.map(({ name, value }) => [`score: ${name}`, value])),
            ...Object.fromEntries(
              Object.entries(log.metadata).map(([key, value]) => [`metadata: ${key}`, value]),
            ),
          };
        }
      }
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }

  const own = [
    ...fields.scores.map((name) => `score: ${name}`),
    ...fields.metadata.map((key) => `metadata: ${key}`),
  ];
  return writeRows(format, [...FIRST, ...own, ...LAST, ...(source === "runs" ? ["runId"] : [])], rows());
}

import type { Step } from "../../../shared/logs/step.ts";
import { defineTables } from "../../db/kit.ts";
import { projectColumn } from "../../projects/tables.ts";

/** Some spans of one trace, each as a step, with the attributes of the services that sent them. */
export interface TracePart {
  steps: Step[];
  resources: Record<string, Record<string, unknown>>;
}

export const traceTables = defineTables((kit) => ({
  /** Spans that are not in a log yet. A row goes once they are, so nothing is stored twice. */
  waitingSpans: kit.table(
    "waiting_spans",
    {
      seq: kit.serial(),
      projectId: projectColumn(kit),
      traceId: kit.text().notNull(),
      /** When they join their trace's log or, if it has none, are dropped. */
      dueAt: kit.date().notNull(),
      bytes: kit.int().notNull(),
      part: kit.json().$type<TracePart>().notNull(),
    },
    (table) => [
      kit.index("waiting_spans_trace").on(table.projectId, table.traceId, table.bytes),
      kit.index("waiting_spans_due").on(table.dueAt),
    ],
  ),
}));

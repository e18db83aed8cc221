import { type ColumnDef, createColumnHelper, tableFeatures } from "@tanstack/react-table";
import { createContext, type ReactNode, use } from "react";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { CaseCell } from "./case-cell.tsx";
import { RunCell } from "./run-cell.tsx";
import { RunHeader } from "./run-header.tsx";
import type { Row } from "./use-grid-rows.ts";

/** The server filters, orders and pages, so the table needs only its core. */
export const features = tableFeatures({});
const helper = createColumnHelper<typeof features, Row>();

/** Runs change with every poll. They reach the cells this way because new columns would remount them all. */
export const RunsContext = createContext<RunDetail[]>([]);

function WithRun({ id, children }: { id: string; children: (run: RunDetail) => ReactNode }): ReactNode {
  const run = use(RunsContext).find((run) => run.id === id);
  return run && children(run);
}

export function columnsFor(runIds: string[]): ColumnDef<typeof features, Row>[] {
  return helper.columns([
    helper.display({ id: "case", header: "Case", cell: ({ row }) => <CaseCell row={row.original} /> }),
    ...runIds.map((id) =>
      helper.display({
        id,
        header: () => <WithRun id={id}>{(run) => <RunHeader run={run} />}</WithRun>,
        cell: ({ row }) => <WithRun id={id}>{(run) => <RunCell row={row.original} run={run} />}</WithRun>,
      }),
    ),
  ]);
}

import { ListChecks, SearchX } from "lucide-react";
import { type ReactNode, useCallback, useRef, useState } from "react";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { type GridQuery, refreshGrid } from "../../api/grid.ts";
import { isRunning } from "../../api/runs.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState, ErrorState, LoadingState } from "../../ui/states.tsx";
import { AnswerDrawer } from "./answer-drawer.tsx";
import { GridActionsContext } from "./contexts.ts";
import { FILTERS } from "./filters.ts";
import { GridTable, type RowRange } from "./grid-table.tsx";
import { StatusBar } from "./status-bar.tsx";
import { useGridControls } from "./use-grid-controls.ts";
import { useGridRows } from "./use-grid-rows.ts";
import { useGridView } from "./use-grid-view.ts";

function NoRows({ query: { filter, q } }: { query: GridQuery }): ReactNode {
  const [, changeView] = useGridView();
  const within = filter === "all" ? "" : ` under ${FILTERS[filter].label}`;
  return (
    <EmptyState
      icon={q ? SearchX : ListChecks}
      title={q ? "No case matches" : FILTERS[filter].none}
      description={q ? `No case or answer${within} holds “${q}”.` : `There are no cases${within}.`}
    >
      {(q || filter !== "all") && (
        <Button onClick={() => changeView({ filter: "all", q: "" })}>Show all cases</Button>
      )}
    </EmptyState>
  );
}

/** The rows on screen are rounded outwards to this, so that scrolling seldom renders more than the table. */
const RANGE_STEP = 10;

interface GridBodyProps {
  query: GridQuery;
  runs: RunDetail[];
  /** How many cases fit the query, where that is known. */
  total: number | undefined;
}

/** The rows of one query, with the cursor and the drawer that move over them. */
export function GridBody({ query, runs, total }: GridBodyProps): ReactNode {
  const [range, setRange] = useState<RowRange>([0, 0]);
  const topRow = useRef(0);
  const followScroll = useCallback(([first, last]: RowRange) => {
    topRow.current = first;
    const [from, to] = [first - (first % RANGE_STEP), last - (last % RANGE_STEP) + RANGE_STEP];
    setRange((known) => (known[0] === from && known[1] === to ? known : [from, to]));
  }, []);
  const { rows, complete, error } = useGridRows(query, range, runs.some(isRunning));
  const [state, actions] = useGridControls(rows, topRow);

  function belowRows(): ReactNode {
    if (complete) return rows.length === 0 && <NoRows query={query} />;
    if (error) return <ErrorState error={error} onRetry={() => refreshGrid(query.project)} />;
    return <LoadingState rows={rows.length === 0 ? 8 : 2} />;
  }

  return (
    <GridActionsContext value={actions}>
      <GridTable
        state={state}
        runs={runs}
        rows={rows}
        total={Math.max(total ?? 0, rows.length)}
        onRangeChange={followScroll}
      >
        {belowRows()}
      </GridTable>
      <StatusBar isDrawerOpen={state.isDrawerOpen} isStale={error !== null && rows.length > 0} />
      {state.isDrawerOpen && state.cursor && (
        <AnswerDrawer spot={state.cursor} place={state.place} runs={runs} rows={rows} />
      )}
    </GridActionsContext>
  );
}

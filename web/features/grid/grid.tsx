import { Diff } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { refreshGrid, useGridCounts } from "../../api/grid.ts";
import { isRunning } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { SearchField } from "../../ui/fields.tsx";
import { DocumentTitle } from "../../ui/page.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Tooltip } from "../../ui/tooltip.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { pairAmong } from "../comparison/pair.ts";
import { HideVerdicts } from "../review/hidden-verdicts.tsx";
import { StoppedNotice } from "../runs/stopped-notice.tsx";
import { AddRun } from "./add-run.tsx";
import { PairContext } from "./contexts.ts";
import { FILTERS, isFilter } from "./filters.ts";
import styles from "./grid.module.css";
import { GridBody } from "./grid-body.tsx";
import { GridSummary } from "./grid-summary.tsx";
import { useGridView } from "./use-grid-view.ts";

/** Polling ends with the run, so the results that came after the last poll need one more fetch. */
function useFinalRefresh(project: string, runs: RunDetail[]): void {
  const progress = runs.some(isRunning) ? "live" : runs.map((run) => run.remaining).join();
  const before = useRef(progress);
  useEffect(() => {
    if (progress !== before.current && progress !== "live") void refreshGrid(project);
    before.current = progress;
  }, [project, progress]);
}

interface GridProps {
  runs: RunDetail[];
  /** How many of the URL's runs no longer exist. */
  missing: number;
}

export function Grid({ runs, missing }: GridProps): ReactNode {
  const project = useProject();
  const [{ filter, q, compare, by, diff }, changeView] = useGridView();
  const pair = useMemo(() => pairAmong(runs, compare), [runs, compare.join()]);
  const runIds = runs.map(({ id }) => id);
  const query = { project, runIds, filter, q: q.trim(), compare: pair?.map(({ id }) => id).join(), by };
  const { data: counts } = useGridCounts(query, runs.some(isRunning));
  useFinalRefresh(project, runs);
  const comparing = useMemo(() => ({ pair, diff }), [pair, diff]);
  const toggleDiff = (): void => changeView({ diff: !diff }, { replace: true });
  useShortcut("w", () => pair && toggleDiff());

  const dataset = runs[0]?.dataset ?? "";
  const filters = Object.keys(FILTERS)
    .filter(isFilter)
    .map((value) => ({ ...FILTERS[value], value, count: counts?.[value] }))
    .filter(
      ({ value, offered, count }) => (offered === "comparing" ? pair : offered) || count || value === filter,
    );

  return (
    <div className={styles.grid}>
      <DocumentTitle>{dataset}</DocumentTitle>
      <GridSummary runs={runs} pair={pair} missing={missing} />
      <StoppedNotice runs={runs} />
      <div className={styles.toolbar}>
        <Segments
          label="Filter"
          options={filters}
          value={filter}
          onChange={(filter) => changeView({ filter })}
        />
        <div className={styles.search}>
          <SearchField
            label="Search the grid"
            value={q}
            onChange={(q) => changeView({ q }, { replace: true })}
          />
        </div>
        {pair && (
          <Tooltip label="Mark the words that differ" shortcut="W">
            <Button aria-pressed={diff} onClick={toggleDiff}>
              <Diff />
              Diff
            </Button>
          </Tooltip>
        )}
        <AddRun dataset={dataset} runs={runs} />
      </div>
      <PairContext value={comparing}>
        <HideVerdicts unless={["approved", "rejected", "disputed"].includes(filter)}>
          <GridBody key={JSON.stringify(query)} query={query} runs={runs} total={counts?.[filter]} />
        </HideVerdicts>
      </PairContext>
    </div>
  );
}

import { type ReactNode, useEffect, useRef } from "react";
import { plural } from "../../../shared/format.ts";
import type { RunDetail } from "../../../shared/run.ts";
import { refreshGrid, useGridCounts } from "../../api/grid.ts";
import { isRunning } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { SearchField } from "../../ui/fields.tsx";
import { DocumentTitle } from "../../ui/page.tsx";
import { Segments } from "../../ui/segments.tsx";
import { StoppedNotice } from "../runs/stopped-notice.tsx";
import { summarise, summariseReview } from "../runs/summary.ts";
import { FILTERS, isFilter } from "./filters.ts";
import styles from "./grid.module.css";
import { GridBody } from "./grid-body.tsx";
import { RunPicker } from "./run-picker.tsx";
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
  const [{ filter, q }, changeView] = useGridView();
  const runIds = runs.map(({ id }) => id);
  const query = { project, runIds, filter, q: q.trim() };
  const { data: counts } = useGridCounts(query, runs.some(isRunning));
  useFinalRefresh(project, runs);

  const dataset = runs[0]?.dataset ?? "";
  const filters = Object.keys(FILTERS)
    .filter(isFilter)
    .map((value) => ({ ...FILTERS[value], value, count: counts?.[value] }))
    .filter(
      ({ value, always, count }) =>
        always || count || value === filter || (value === "changed" && runs.length > 1),
    );
  const notes = [
    summariseReview(runs),
    new Set(runs.map((run) => run.datasetVersion)).size > 1 && "The cases changed between these runs.",
    missing > 0 && `${plural(missing, "run in this link was", "runs in this link were")} not found.`,
  ];

  return (
    <div className={styles.grid}>
      <DocumentTitle>{dataset}</DocumentTitle>
      <div className={styles.summary}>
        <h1>{summarise(runs)}</h1>
        <p>
          {dataset} · {notes.filter(Boolean).join(" ")}
        </p>
      </div>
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
        <RunPicker dataset={dataset} runs={runs} />
      </div>
      <GridBody key={JSON.stringify(query)} query={query} runs={runs} total={counts?.[filter]} />
    </div>
  );
}

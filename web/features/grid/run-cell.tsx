import { type ReactNode, use, useState } from "react";
import { plural } from "../../../shared/format.ts";
import type { GridCell } from "../../../shared/grid.ts";
import type { Run } from "../../../shared/run.ts";
import { Badge } from "../../ui/text.tsx";
import { runTitle } from "../runs/naming.ts";
import { AnswerView } from "./answer-view.tsx";
import styles from "./cells.module.css";
import { RowContext } from "./contexts.ts";
import type { Row } from "./use-grid-rows.ts";

const REPEATS_SHOWN = 3;

function describeGap({ state }: GridCell, { status }: Run): string {
  if (state === "absent") return "Not in this run";
  return status === "running" ? "Waiting…" : "Not run";
}

function describeRepeats({ results }: GridCell, { repeats }: Run): string {
  const scored = results.filter(({ status }) => status !== "unscored");
  const passed = scored.filter(({ status }) => status === "passed");
  const tally =
    scored.length > 0 ? `${passed.length} of ${scored.length} passed` : plural(results.length, "repeat");
  return results.length < repeats ? `${tally}, ${repeats - results.length} to come` : tally;
}

/** One run's answers to one case. */
export function RunCell({ row, run }: { row: Row; run: Run }): ReactNode {
  const { cursorLogId } = use(RowContext);
  const [showsAll, setShowsAll] = useState(false);
  const cell = row.cells.find(({ runId }) => runId === run.id);
  if (!cell) return null;

  const { results, state } = cell;
  const hidden = showsAll ? [] : results.slice(REPEATS_SHOWN);
  if (hidden.some(({ logId }) => logId === cursorLogId)) setShowsAll(true);
  const hasRepeats = run.repeats > 1 && results.length > 0;
  return (
    <>
      {row.cells.length > 1 && (
        <p aria-hidden className={styles.runName}>
          {runTitle(run)} · run {run.number}
        </p>
      )}
      {(state === "edited" || hasRepeats) && (
        <p className={styles.caption}>
          {state === "edited" && <Badge tone="warn">case edited since this run</Badge>}
          {hasRepeats && describeRepeats(cell, run)}
        </p>
      )}
      {results.length === 0 && <p className={styles.gap}>{describeGap(cell, run)}</p>}
      {results.slice(0, results.length - hidden.length).map((result) => (
        <AnswerView key={result.logId} row={row} run={run} result={result} />
      ))}
      {hidden.length > 0 && (
        <button type="button" className={styles.more} onClick={() => setShowsAll(true)}>
          Show {plural(hidden.length, "more repeat")}
        </button>
      )}
    </>
  );
}

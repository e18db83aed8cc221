import { type ReactNode, use, useState } from "react";
import { plural } from "../../../shared/format.ts";
import type { ResultStatus, Run } from "../../../shared/runs/run.ts";
import type { GroupedCell } from "../../api/grid.ts";
import { Badge } from "../../ui/text.tsx";
import { runTitle } from "../runs/naming.ts";
import { AnswerView } from "./answer-view.tsx";
import styles from "./cells.module.css";
import { RowContext } from "./contexts.ts";
import type { Row } from "./use-grid-rows.ts";

const ANSWERS_SHOWN = 3;

function describeGap({ state }: GroupedCell, { status }: Run): string {
  if (state === "absent") return "Not in this run";
  return status === "running" ? "Waiting…" : "Not run";
}

function RepeatTally({ cell: { results }, run: { repeats } }: { cell: GroupedCell; run: Run }): ReactNode {
  const count = (...statuses: ResultStatus[]): number =>
    results.reduce((sum, { status, times }) => sum + (statuses.includes(status) ? times : 0), 0);
  const [passed, scored] = [count("passed"), count("passed", "failed", "error")];
  const arrived = scored + count("unscored");
  return (
    <>
      {passed > 0 && passed < scored && <Badge tone="warn">flaky</Badge>}
      {scored > 0 ? `${passed} of ${scored} passed` : plural(arrived, "repeat")}
      {arrived < repeats && `, ${repeats - arrived} to come`}
    </>
  );
}

/** One run's answers to one case. */
export function RunCell({ row, run }: { row: Row; run: Run }): ReactNode {
  const { cursorLogId } = use(RowContext);
  const [showsAll, setShowsAll] = useState(false);
  const cell = row.cells.find(({ runId }) => runId === run.id);
  if (!cell) return null;

  const { results, state } = cell;
  const hidden = showsAll ? [] : results.slice(ANSWERS_SHOWN);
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
          {hasRepeats && <RepeatTally cell={cell} run={run} />}
        </p>
      )}
      {results.length === 0 && <p className={styles.gap}>{describeGap(cell, run)}</p>}
      {results.slice(0, results.length - hidden.length).map((result) => (
        <AnswerView key={result.logId} row={row} run={run} result={result} />
      ))}
      {hidden.length > 0 && (
        <button type="button" className={styles.more} onClick={() => setShowsAll(true)}>
          Show {plural(hidden.length, "more answer")}
        </button>
      )}
    </>
  );
}

import { type MouseEvent, memo, type ReactNode, use, useMemo } from "react";
import { leadPage } from "../../../shared/datasets/attachment-types.ts";
import type { Run } from "../../../shared/runs/run.ts";
import type { GroupedResult } from "../../api/grid.ts";
import { Clamp } from "../../ui/clamp.tsx";
import layout from "../../ui/layout.module.css";
import { Badge } from "../../ui/text.tsx";
import { StatusMark } from "../logs/status-mark.tsx";
import type { Answer } from "../review/edits.ts";
import { ReviewControls } from "../review/review-controls.tsx";
import { useGiving, useReviewing } from "../review/reviewing.tsx";
import { Comments, StandingNote } from "../review/standing.tsx";
import { AnswerOutput } from "./answer-output.tsx";
import styles from "./cells.module.css";
import { RowContext, useGridActions } from "./contexts.ts";
import type { Row } from "./use-grid-rows.ts";

const LINES_BESIDE_PAGE = 16;

/** A click on a control, in its popover, or at the end of selecting text is not a click on the answer. */
function isPlainClick({ target, currentTarget }: MouseEvent): boolean {
  if (!(target instanceof Element) || !currentTarget.contains(target)) return false;
  return !target.closest("a, button") && getSelection()?.isCollapsed !== false;
}

interface AnswerProps {
  row: Row;
  run: Run;
  result: GroupedResult;
}

const ReviewedAnswer = memo(function ReviewedAnswer({
  row,
  run,
  result,
  answer,
}: AnswerProps & { answer: Answer }): ReactNode {
  const { select, openDrawer, reveal, toggleExpanded } = useGridActions();
  const { cursorLogId, expanded, isDrawerOpen } = use(RowContext);
  const { reviewer } = useGiving();
  const { logId, answerKey, reason, truncated, times } = result;
  const spot = { caseId: row.caseId, logId };
  const isCursor = cursorLogId === logId;
  const hasAnswer = answerKey !== null;

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Enter is bound for the whole grid, and the mark is a button.
    <article
      tabIndex={-1}
      className={styles.answer}
      data-cursor={isCursor}
      data-answered={hasAnswer}
      onFocus={() => isCursor || isDrawerOpen || select(spot)}
      onClick={(event) => isPlainClick(event) && openDrawer(spot)}
    >
      <button type="button" className={styles.mark} onClick={() => openDrawer(spot)}>
        <StatusMark status={result.status} />
        <span className={layout.unseen}>Open details</span>
      </button>
      <Clamp
        lines={leadPage(row.attachments) ? LINES_BESIDE_PAGE : 4}
        expanded={expanded}
        partial={truncated}
        onToggle={() => toggleExpanded(row.caseId)}
      >
        <AnswerOutput row={row} run={run} result={result} expanded={expanded} />
      </Clamp>
      {hasAnswer && (
        <div className={styles.verdicts}>
          <div className={styles.footer}>
            {times > 1 && <Badge>{times} times</Badge>}
            {reason && (
              <span title={reason} className={styles.reason}>
                {reason}
              </span>
            )}
            <StandingNote standing={answer.review} reviewer={reviewer} />
            <ReviewControls answer={answer} hasKeys={isCursor && !isDrawerOpen} onReviewed={reveal} />
          </div>
          <Comments standing={answer.review} />
        </div>
      )}
    </article>
  );
});

/** Every verdict renders this again, and it goes further only for the answers that have been edited. */
export function AnswerView({ row, run, result }: AnswerProps): ReactNode {
  const { logId, answerKey, review } = result;
  const given = useMemo(
    () => ({ logId, answerKey, review, runNumber: run.number }),
    [logId, answerKey, review, run.number],
  );
  return (
    <ReviewedAnswer row={row} run={run} result={result} answer={useReviewing().current(given, row.askedAt)} />
  );
}

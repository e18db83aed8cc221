import { type MouseEvent, type ReactNode, use } from "react";
import type { GridResult } from "../../../shared/grid.ts";
import type { Run } from "../../../shared/run.ts";
import { useLog } from "../../api/logs.ts";
import { useProject } from "../../paths.ts";
import { Clamp } from "../../ui/clamp.tsx";
import { ModelText, PlainText } from "../../ui/model-text.tsx";
import { answerText } from "../logs/answer-text.ts";
import { StatusMark } from "../logs/status-mark.tsx";
import { ReviewControls } from "../review/review-controls.tsx";
import { useReviewing } from "../review/reviewing.tsx";
import { Comments, StandingNote } from "../review/standing.tsx";
import styles from "./cells.module.css";
import { RowContext, useGridActions } from "./contexts.ts";
import type { Row } from "./use-grid-rows.ts";

function WholeOutput({ result }: { result: GridResult }): ReactNode {
  const { data: log, error } = useLog(useProject(), result.logId);
  return (
    <>
      <ModelText text={log ? answerText(log) : result.output} />
      {error && !log && <p className={styles.fault}>The rest could not be loaded. {error.message}</p>}
    </>
  );
}

/** A click on a control, in its popover, or at the end of selecting text is not a click on the answer. */
function isPlainClick({ target, currentTarget }: MouseEvent): boolean {
  if (!(target instanceof Element) || !currentTarget.contains(target)) return false;
  return !target.closest("a, button") && getSelection()?.isCollapsed !== false;
}

export function AnswerView({ row, run, result }: { row: Row; run: Run; result: GridResult }): ReactNode {
  const { select, openDrawer, reveal, toggleExpanded } = useGridActions();
  const { cursorLogId, expanded, isDrawerOpen } = use(RowContext);
  const { reviewer, current } = useReviewing();
  const { logId, answerKey, review, reason, truncated } = result;
  const answer = current({ logId, answerKey, review, runNumber: run.number }, row.askedAt);
  const spot = { caseId: row.caseId, logId };
  const isCursor = cursorLogId === logId;
  const hasAnswer = answerKey !== null;

  function output(): ReactNode {
    if (!hasAnswer) return <PlainText text={reason ?? "No answer"} />;
    return expanded && truncated ? <WholeOutput result={result} /> : <ModelText text={result.output} />;
  }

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
        <span className={styles.unseen}>Open details</span>
      </button>
      <Clamp lines={4} expanded={expanded} partial={truncated} onToggle={() => toggleExpanded(row.caseId)}>
        {output()}
      </Clamp>
      {hasAnswer && (
        <div className={styles.verdicts}>
          <div className={styles.footer}>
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
}

import type { ReactNode } from "react";
import type { QueueCounts } from "../../../shared/review/queue.ts";
import layout from "../../ui/layout.module.css";
import { DocumentTitle } from "../../ui/page.tsx";
import { useReviewer } from "../review/reviewer.tsx";
import { AnswerQueue } from "./answers/answer-queue.tsx";
import { BlindComparison } from "./blind/blind-comparison.tsx";
import { PairPicker } from "./blind/pair-picker.tsx";
import styles from "./desk.module.css";
import { Disagreements, Failures } from "./findings/findings.tsx";
import { Toolbar } from "./toolbar.tsx";
import { useReviewView } from "./use-review-view.ts";
import { WriteCase } from "./write-case.tsx";

/** `counts` may still be those of the runs that were chosen before. */
export function ReviewScreen({ counts }: { counts: QueueCounts }): ReactNode {
  const [{ mode, runs }] = useReviewView();
  const reviewer = useReviewer();
  // An audit estimates one run's rate, so of several it takes the newest.
  const shown = mode === "audit" ? counts.runs.slice(-1) : counts.runs;
  const ids = mode === "audit" ? shown[0]?.id : runs;
  const sitting = JSON.stringify([mode, ids, reviewer]);

  function content(): ReactNode {
    if (mode === "failures") return <Failures disputed={counts.disputed} />;
    if (mode === "disagreements") return <Disagreements counts={counts} />;
    if (mode !== "ab") return <AnswerQueue key={sitting} mode={mode} runs={ids} counts={counts} />;
    return runs?.split(",").length === 2 ? <BlindComparison key={sitting} runs={runs} /> : <PairPicker />;
  }

  return (
    <div className={styles.screen} data-mode={mode}>
      <DocumentTitle>Review</DocumentTitle>
      <h1 className={layout.unseen}>Review</h1>
      <Toolbar counts={counts} shown={shown} />
      {content()}
      <WriteCase runs={counts.runs} />
    </div>
  );
}

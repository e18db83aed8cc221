import { Maximize2, Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ReviewedAnswer } from "../../../../shared/review/queue.ts";
import { type ReviewedQuery, useQueuedLog, useReviewedAnswers } from "../../../api/queue.ts";
import type { Stamped } from "../../../api/reviews.ts";
import { useCase } from "../../../api/runs.ts";
import { useProject } from "../../../paths.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { Clamp } from "../../../ui/clamp.tsx";
import { Dialog, FormDialog } from "../../../ui/dialog.tsx";
import layout from "../../../ui/layout.module.css";
import { ModelText, PlainText } from "../../../ui/model-text.tsx";
import { Pending, ShowMore } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { useShortcut } from "../../../ui/use-shortcut.ts";
import { type Answer, reviewBy } from "../../review/edits.ts";
import { ReviewControls } from "../../review/review-controls.tsx";
import { useReviewing } from "../../review/reviewing.tsx";
import { ReviewList } from "../../review/standing.tsx";
import { describeRun } from "../../runs/naming.ts";
import { AnswerCard } from "../answer-card.tsx";
import { TagField, tagsIn, useOfferedTags } from "../answers/tag-field.tsx";
import styles from "./findings.module.css";

function TagDialog({ answer, onClose }: { answer: Answer; onClose: () => void }): ReactNode {
  const { reviewer, give } = useReviewing();
  const mine = reviewBy(reviewer, answer.review);
  const [text, setText] = useState(mine?.tags.join(", ") ?? "");
  const offered = useOfferedTags();
  return (
    <FormDialog
      title="Tag this failure"
      description={
        mine?.verdict === "down"
          ? "Tags are counted, to show what goes wrong most."
          : "Saving also rejects the answer in your name."
      }
      action="Save"
      onSubmit={async () => give(answer, { ...mine, verdict: "down", tags: tagsIn(text) })}
      onClose={onClose}
    >
      <TagField value={text} offered={offered} onChange={setText} />
    </FormDialog>
  );
}

function WholeAnswer({ row, onClose }: { row: ReviewedAnswer; onClose: () => void }): ReactNode {
  const project = useProject();
  const queries = [useQueuedLog(project, row.logId), useCase(project, row.run.id, row.caseId)] as const;
  const [{ data: log }, { data: item }] = queries;
  const failed = queries.find(({ error }) => error);
  return (
    <Dialog
      wide
      title="The whole answer"
      description="With all that the app was given, and what the checks found."
      onClose={onClose}
    >
      {log && item ? (
        <AnswerCard
          entry={{ run: row.run, priority: "new", copies: 1, previous: null }}
          log={log}
          item={item}
          blind={false}
        />
      ) : (
        <Pending error={failed?.error} onRetry={() => failed?.refetch()} />
      )}
    </Dialog>
  );
}

function Row({ row }: { row: Stamped<ReviewedAnswer> }): ReactNode {
  const { reviewer, current } = useReviewing();
  const [expanded, setExpanded] = useState(false);
  const [open, setOpen] = useState<"tags" | "whole">();
  const close = (): void => setOpen(undefined);
  // A new verdict goes where the others are, so that it joins them and does not overrule them.
  const { logId, runNumber } = reviewBy(reviewer, row.review) ??
    row.review.reviews[0] ?? { logId: row.logId, runNumber: null };
  const answer = current(
    { logId, runNumber, answerKey: row.answerKey, review: { ...row.review, carried: false } },
    row.askedAt,
  );

  return (
    <li className={styles.row}>
      <div className={styles.texts}>
        <div className={styles.input}>
          {row.input ? <PlainText text={row.input} /> : <Faint>{row.caseId}</Faint>}
        </div>
        <Clamp lines={4} expanded={expanded} onToggle={() => setExpanded(!expanded)}>
          <ModelText text={row.output} />
        </Clamp>
        <span className={layout.caption}>{describeRun(row.run)}</span>
      </div>
      <div className={styles.reviews}>
        <ReviewList standing={answer.review} brief />
      </div>
      <div className={styles.controls}>
        <IconButton small icon={Maximize2} label="Show the whole answer" onClick={() => setOpen("whole")} />
        <IconButton small icon={Tag} label="Tag" onClick={() => setOpen("tags")} />
        <ReviewControls answer={answer} hasKeys={false} />
      </div>
      {open === "tags" && <TagDialog answer={answer} onClose={close} />}
      {open === "whole" && <WholeAnswer row={row} onClose={close} />}
    </li>
  );
}

/** Answers with what each reviewer said, and the means to change one's own verdict. */
export function ReviewedList({ query }: { query: ReviewedQuery }): ReactNode {
  const list = useReviewedAnswers(useProject(), query);
  const { data: rows, error, refetch } = list;
  if (!rows) return <Pending error={error} onRetry={refetch} />;
  if (rows.length === 0) return <Faint>No answer fits.</Faint>;
  return (
    <>
      <ul aria-label="Answers" className={layout.rows}>
        {rows.map((row) => (
          <Row key={row.answerKey} row={row} />
        ))}
      </ul>
      <ShowMore list={list} />
    </>
  );
}

/** A row leaves its list once its verdict changes, so the way back stands above the list. */
export function UndoButton(): ReactNode {
  const { last, undo } = useReviewing();
  useShortcut("z", undo);
  return (
    last && (
      <Button small onClick={undo}>
        Undo your last change
      </Button>
    )
  );
}

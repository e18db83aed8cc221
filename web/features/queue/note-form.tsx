import { CornerDownLeft, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from "react";
import type { Verdict } from "../../../shared/review/review.ts";
import { useRunDetails } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { TextArea } from "../../ui/fields.tsx";
import { Notice } from "../../ui/states.tsx";
import { submitOnEnter } from "../review/comment-form.tsx";
import { Hint } from "./desk.tsx";
import styles from "./note.module.css";
import { TagField } from "./tag-field.tsx";
import type { Note } from "./verdicts.ts";

export type NoteField = "comment" | "correction" | "tags";

function Option({ children, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <label className={styles.option}>
      <input type="checkbox" {...props} />
      {children}
    </label>
  );
}

/** A model app judges its own answers by default. Any other may have no judge, and the case would then be an error. */
function JudgeWarning({ runId }: { runId: string }): ReactNode {
  const [run] = useRunDetails(useProject(), [runId]).runs;
  if (!run || run.kind === "model" || run.checks.some(({ definition }) => "judge" in definition)) return null;
  return (
    <Notice tone="warn">
      A model will judge this check. The suite has to name one under “judge:” before its next run.
    </Notice>
  );
}

interface NoteFormProps {
  note: Note;
  field: NoteField;
  runId: string;
  answer: string;
  offeredTags: string[];
  onChange: (note: Note) => void;
  onDecide: (verdict: Verdict) => void;
  onClose: () => void;
}

/** Enter rejects, as a fault is the usual reason to write anything. */
export function NoteForm({
  note,
  field,
  runId,
  answer,
  offeredTags,
  onChange,
  onDecide,
  onClose,
}: NoteFormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const change = (part: Partial<Note>): void => onChange({ ...note, ...part });

  function focusOn(name: NoteField): void {
    const input = form.current?.querySelector<HTMLInputElement>(`[name=${name}]`);
    input?.focus();
    input?.setSelectionRange(input.value.length, input.value.length);
  }
  // Before the next key arrives, which would otherwise be taken for a verdict.
  useLayoutEffect(() => focusOn(field), [field]);

  return (
    <form
      ref={form}
      role="dialog"
      aria-label="Explain your verdict"
      className={styles.form}
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      onSubmit={(event) => {
        event.preventDefault();
        onDecide("down");
      }}
    >
      <div className={styles.field}>
        <div className={styles.name}>Comment</div>
        <TextArea
          name="comment"
          label="Comment"
          placeholder="What is wrong with this answer?"
          maxLength={20_000}
          value={note.comment}
          onChange={(event) => change({ comment: event.target.value })}
          onKeyDown={submitOnEnter}
        />
        <Option
          checked={note.commentAsCheck}
          onChange={(event) => change({ commentAsCheck: event.target.checked })}
        >
          Test later answers to this case for this fault
        </Option>
      </div>
      <div className={styles.field}>
        <div className={styles.name}>
          Correction
          {note.correction === "" && (
            <button
              type="button"
              onClick={() => {
                change({ correction: answer });
                focusOn("correction");
              }}
            >
              Start from the answer
            </button>
          )}
        </div>
        <TextArea
          name="correction"
          label="Correction"
          placeholder="What should it have said?"
          maxLength={200_000}
          value={note.correction}
          onChange={(event) => change({ correction: event.target.value })}
          onKeyDown={submitOnEnter}
        />
        <Option
          checked={note.correctionAsExpected}
          onChange={(event) => change({ correctionAsExpected: event.target.checked })}
        >
          Make this the expected answer
        </Option>
      </div>
      {note.commentAsCheck && <JudgeWarning runId={runId} />}
      <TagField name="tags" value={note.tags} offered={offeredTags} onChange={(tags) => change({ tags })} />
      <div className={styles.buttons}>
        <Button variant="quiet" onClick={onClose}>
          Close <Hint>Esc</Hint>
        </Button>
        <Button type="submit" variant="danger">
          <ThumbsDown /> Reject <CornerDownLeft />
        </Button>
        <Button title="An approval keeps only the comment" onClick={() => onDecide("up")}>
          <ThumbsUp /> Approve
        </Button>
      </div>
    </form>
  );
}

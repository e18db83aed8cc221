import { CornerDownLeft, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Verdict } from "../../../../shared/review/review.ts";
import { useRunDetails } from "../../../api/runs.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { CheckboxField, TextArea } from "../../../ui/fields.tsx";
import { type Segment, Segments } from "../../../ui/segments.tsx";
import { Notice } from "../../../ui/states.tsx";
import { submitOnEnter } from "../../review/comment-form.tsx";
import { Hint } from "../desk.tsx";
import styles from "./note.module.css";
import { TagField } from "./tag-field.tsx";
import type { Note } from "./verdicts.ts";

export type NoteField = "comment" | "correction" | "tags";

const FIELDS: Segment<NoteField>[] = [
  { value: "comment", label: "Comment" },
  { value: "correction", label: "Correction" },
  { value: "tags", label: "Tags" },
];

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
  onField: (field: NoteField) => void;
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
  onField,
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
      data-note
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      onSubmit={(event) => {
        event.preventDefault();
        onDecide("down");
      }}
    >
      <div className={styles.switch}>
        <Segments small label="Part of the note" options={FIELDS} value={field} onChange={onField} />
      </div>
      <div className={styles.field} data-chosen={field === "comment"}>
        <div className={styles.name}>
          <span>Comment</span>
        </div>
        <TextArea
          name="comment"
          label="Comment"
          placeholder="What is wrong with this answer?"
          maxLength={20_000}
          value={note.comment}
          onChange={(event) => change({ comment: event.target.value })}
          onKeyDown={submitOnEnter}
        />
        <CheckboxField
          checked={note.commentAsCheck}
          onChange={(event) => change({ commentAsCheck: event.target.checked })}
        >
          Test later answers to this case for this fault
        </CheckboxField>
      </div>
      <div className={styles.field} data-chosen={field === "correction"}>
        <div className={styles.name}>
          <span>Correction</span>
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
        <CheckboxField
          checked={note.correctionAsExpected}
          onChange={(event) => change({ correctionAsExpected: event.target.checked })}
        >
          Make this the expected answer
        </CheckboxField>
      </div>
      {note.commentAsCheck && <JudgeWarning runId={runId} />}
      <div data-chosen={field === "tags"}>
        <TagField name="tags" value={note.tags} offered={offeredTags} onChange={(tags) => change({ tags })} />
      </div>
      <div className={styles.buttons}>
        <Button variant="quiet" onClick={onClose}>
          Close <Hint>Esc</Hint>
        </Button>
        <Button type="submit" tone="bad">
          <ThumbsDown /> Reject <CornerDownLeft />
        </Button>
        <Button tone="good" title="An approval keeps only the comment" onClick={() => onDecide("up")}>
          <ThumbsUp /> Approve
        </Button>
      </div>
    </form>
  );
}

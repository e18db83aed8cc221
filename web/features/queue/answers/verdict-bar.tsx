import {
  BookmarkCheck,
  MessageSquare,
  PencilLine,
  SkipForward,
  Tag,
  ThumbsDown,
  ThumbsUp,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Verdict } from "../../../../shared/review/review.ts";
import { IconButton } from "../../../ui/button.tsx";
import { Faint } from "../../../ui/text.tsx";
import { Action, Actions } from "../desk.tsx";
import styles from "./note.module.css";
import type { NoteField } from "./note-form.tsx";
import type { Note } from "./verdicts.ts";

interface VerdictBarProps {
  /** Until the answer is on screen, it takes no verdict. The form still opens, lest typing be taken for keys. */
  isReady: boolean;
  note: Note;
  offeredTags: string[];
  onDecide: (verdict: Verdict) => void;
  onApproveAsExpected: () => void;
  onRejectAs: (tag: string) => void;
  onSkip: () => void;
  onWrite: (field: NoteField) => void;
  onDiscardNote: () => void;
}

export function VerdictBar({ isReady, note, offeredTags, ...on }: VerdictBarProps): ReactNode {
  const disabled = !isReady;
  const draft = [note.comment, note.correction, note.tags].filter((text) => text.trim()).join(" · ");
  const verdicts = (
    <>
      <Action tone="bad" icon={ThumbsDown} keys="d" disabled={disabled} onPress={() => on.onDecide("down")}>
        Reject
      </Action>
      <Action tone="good" icon={ThumbsUp} keys="u" disabled={disabled} onPress={() => on.onDecide("up")}>
        Approve
      </Action>
    </>
  );
  return (
    <>
      {draft && (
        <div className={styles.draft}>
          <p>
            <Faint>Goes with your verdict:</Faint> {draft}
          </p>
          <IconButton small icon={X} label="Discard the draft" onClick={on.onDiscardNote} />
        </div>
      )}
      <div className={styles.extras}>
        {offeredTags.length > 0 && (
          <fieldset aria-label="Reject as" className={styles.chips}>
            Reject as
            {offeredTags.map((tag, index) => (
              <Action
                key={tag}
                keys={String(index + 1)}
                className={styles.chip}
                disabled={disabled}
                onPress={() => on.onRejectAs(tag)}
              >
                {tag}
              </Action>
            ))}
          </fieldset>
        )}
        <Action
          small
          icon={BookmarkCheck}
          keys="x"
          title="Approve this answer, and make it the one that its case expects from now on"
          disabled={disabled}
          onPress={on.onApproveAsExpected}
        >
          Approve and set as expected
        </Action>
      </div>
      <Actions main={verdicts}>
        <Action icon={MessageSquare} keys="c" onPress={() => on.onWrite("comment")}>
          Comment
        </Action>
        <Action icon={PencilLine} keys="r" onPress={() => on.onWrite("correction")}>
          Correction
        </Action>
        <Action icon={Tag} keys="t" onPress={() => on.onWrite("tags")}>
          Tags
        </Action>
        <Action icon={SkipForward} keys="s" onPress={on.onSkip}>
          Skip
        </Action>
      </Actions>
    </>
  );
}

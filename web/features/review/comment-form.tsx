import { CornerDownLeft, ThumbsDown, ThumbsUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { Review, Verdict } from "../../../shared/review/review.ts";
import { Button } from "../../ui/button.tsx";
import { TextArea } from "../../ui/fields.tsx";
import { Segments } from "../../ui/segments.tsx";
import type { Opinion } from "./edits.ts";
import styles from "./review.module.css";

export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

interface CommentFormProps {
  /** The reviewer's own, if there is one. */
  review: Review | undefined;
  comment: string;
  onCommentChange: (comment: string) => void;
  onSave: (opinion: Opinion) => void;
}

/** A comment belongs to a verdict. Where there is none yet it starts as a rejection, the usual cause of one. */
export function CommentForm({ review, comment, onCommentChange, onSave }: CommentFormProps): ReactNode {
  const [verdict, setVerdict] = useState<Verdict>(review?.verdict ?? "down");
  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        onSave({
          verdict,
          comment: comment.trim() || null,
          correction: review?.correction,
          tags: review?.tags,
        });
      }}
    >
      <TextArea
        label="Your comment"
        placeholder={
          verdict === "down" ? "What is wrong with this answer?" : "What is good about this answer?"
        }
        maxLength={20_000}
        value={comment}
        onChange={(event) => onCommentChange(event.target.value)}
        onFocus={({ target }) => target.setSelectionRange(comment.length, comment.length)}
        onKeyDown={submitOnEnter}
      />
      <Segments
        small
        label="Verdict"
        options={[
          { value: "up", label: "Approve", icon: ThumbsUp },
          { value: "down", label: "Reject", icon: ThumbsDown },
        ]}
        value={verdict}
        onChange={setVerdict}
      />
      <Button small type="submit" variant="primary">
        Save <CornerDownLeft />
      </Button>
    </form>
  );
}

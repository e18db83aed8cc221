import { MessageSquare, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Verdict } from "../../../shared/review/review.ts";
import { Popover } from "../../ui/popover.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { useMay } from "../access/session.tsx";
import { CommentForm } from "./comment-form.tsx";
import { type Answer, reviewBy, reviewToJoin } from "./edits.ts";
import styles from "./review.module.css";
import { useGiving } from "./reviewing.tsx";

const THUMBS = [
  { verdict: "up", label: "Approve", key: "U", icon: ThumbsUp, tone: "good" },
  { verdict: "down", label: "Reject", key: "D", icon: ThumbsDown, tone: "bad" },
] as const;

function ReviewKeys({
  onThumb,
  onComment,
}: {
  onThumb: (verdict: Verdict) => void;
  onComment: () => void;
}): null {
  useShortcut("u", () => onThumb("up"));
  useShortcut("d", () => onThumb("down"));
  useShortcut("c", onComment);
  return null;
}

interface ReviewControlsProps {
  answer: Answer;
  /** True for the one answer on screen that the review keys act on. */
  hasKeys: boolean;
  /** Called after a key or a comment, for the owner to bring the answer into view and take the focus back. */
  onReviewed?: () => void;
}

/** Plain buttons, with a popover only once it is open: the grid shows hundreds of these at a time. */
export function ReviewControls({ answer, hasKeys, onReviewed }: ReviewControlsProps): ReactNode {
  const { reviewer, give } = useGiving();
  const [commenting, setCommenting] = useState(false);
  const mine = reviewBy(reviewer, answer.review);
  const isCarried = answer.review?.carried === true && !reviewToJoin(reviewer, answer.review);
  // Kept here, so that a stray click outside the popover does not lose what was typed.
  const [draft, setDraft] = useState<string>();
  if (!useMay("review")) return null;

  /** A carried verdict is confirmed, as taking it back would also strip the answer that it came from. */
  function press(verdict: Verdict): void {
    if (mine?.verdict !== verdict) give(answer, { verdict });
    else give(answer, isCarried ? mine : null);
  }

  /** This runs a moment after the comment closes, by when a quick typist may have opened the next. */
  function takeFocusBack(event: Event): void {
    if (document.activeElement instanceof HTMLTextAreaElement) event.preventDefault();
    else onReviewed?.();
  }

  const commentButton = (
    <button
      type="button"
      aria-label="Comment"
      title="Comment (C)"
      className={styles.control}
      data-comment
      onClick={commenting ? undefined : () => setCommenting(true)}
    >
      <MessageSquare />
    </button>
  );

  return (
    <div className={styles.controls}>
      {commenting ? (
        <Popover
          open
          onOpenChange={setCommenting}
          onCloseAutoFocus={takeFocusBack}
          title="Comment"
          align="end"
          trigger={commentButton}
          anchor={<span className={styles.answerArea} />}
        >
          <CommentForm
            review={mine}
            comment={draft ?? mine?.comment ?? ""}
            onCommentChange={setDraft}
            onSave={(opinion) => {
              give(answer, opinion);
              setDraft(undefined);
              setCommenting(false);
            }}
          />
        </Popover>
      ) : (
        commentButton
      )}
      {THUMBS.map(({ verdict, label, key, icon: Icon, tone }) => (
        <button
          key={verdict}
          type="button"
          aria-label={label}
          aria-pressed={mine?.verdict === verdict && (isCarried ? "mixed" : true)}
          title={`${label} (${key})`}
          className={styles.control}
          data-tone={tone}
          onClick={() => press(verdict)}
        >
          <Icon />
        </button>
      ))}
      {hasKeys && (
        <ReviewKeys
          onThumb={(verdict) => {
            press(verdict);
            onReviewed?.();
          }}
          onComment={() => {
            onReviewed?.();
            setCommenting(true);
          }}
        />
      )}
    </div>
  );
}

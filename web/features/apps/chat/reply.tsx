import { BookmarkPlus, ListTree } from "lucide-react";
import type { ReactNode } from "react";
import { formatDuration, plural } from "../../../../shared/format.ts";
import { isBlank, textOf } from "../../../../shared/values.ts";
import { Button } from "../../../ui/button.tsx";
import { ModelText } from "../../../ui/model-text.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import styles from "./chat.module.css";
import type { Reply } from "./conversation.ts";

interface ReplyProps {
  label: string;
  reply: Reply;
  onSteps: () => void;
  onSave: () => void;
}

export function ReplyView({ label, reply, onSteps, onSave }: ReplyProps): ReactNode {
  const { output, error, steps, isArriving, latencyMs } = reply;
  const isAnswered = !isArriving && error === undefined;
  const pretended = steps.filter((step) => step.attributes?.sent === false && step.error === undefined);
  return (
    <article aria-label={label} aria-busy={isArriving} className={styles.reply}>
      {(isAnswered || !isBlank(output)) && <ModelText text={textOf(output)} />}
      {isArriving && isBlank(output) && (
        <p className={styles.waiting}>{steps.length > 0 ? `Working… ${steps.at(-1)?.name}` : "Thinking…"}</p>
      )}
      {pretended.length > 0 && (
        <Notice tone="warn">
          Nothing was changed: this chat only pretends to send{" "}
          {[...new Set(pretended.map(({ name }) => name))].join(", ")}.
        </Notice>
      )}
      {error !== undefined && <Notice tone="warn">{error}</Notice>}
      {!isArriving && (
        <footer>
          {steps.length > 0 && (
            <Button small variant="quiet" onClick={onSteps}>
              <ListTree /> {plural(steps.length, "step")}
            </Button>
          )}
          {isAnswered && (
            <Button small variant="quiet" onClick={onSave}>
              <BookmarkPlus /> Save as a case
            </Button>
          )}
          {isAnswered && <Faint>{formatDuration(latencyMs ?? null)}</Faint>}
        </footer>
      )}
    </article>
  );
}

import { ArrowUp, Square } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../../ui/button.tsx";
import { TextField } from "../../../ui/fields.tsx";
import styles from "./chat.module.css";

export interface Typed {
  question: string;
  variables: Record<string, string>;
}

interface ComposerProps {
  typed: Typed;
  names: string[];
  /** Why nothing can be sent yet. */
  obstacle: string | undefined;
  isBusy: boolean;
  onChange: (typed: Typed) => void;
  onSend: () => void;
  onStop: () => void;
}

export function Composer({
  typed,
  names,
  obstacle,
  isBusy,
  onChange,
  onSend,
  onStop,
}: ComposerProps): ReactNode {
  const canSend = !obstacle && !isBusy && typed.question.trim() !== "";
  return (
    <div className={styles.composer}>
      {names.length > 0 && (
        <div className={styles.variables}>
          {names.map((name) => (
            <TextField
              key={name}
              label={name}
              value={typed.variables[name] ?? ""}
              onChange={({ target }) =>
                onChange({ ...typed, variables: { ...typed.variables, [name]: target.value } })
              }
            />
          ))}
        </div>
      )}
      <div className={styles.box}>
        <textarea
          aria-label="Message"
          dir="auto"
          rows={1}
          placeholder="Ask what a user would ask"
          value={typed.question}
          onChange={({ target }) => onChange({ ...typed, question: target.value })}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            if (canSend) onSend();
          }}
        />
        {isBusy ? (
          <Button aria-label="Stop" onClick={onStop}>
            <Square />
          </Button>
        ) : (
          <Button aria-label="Send" variant="primary" disabled={!canSend} onClick={onSend}>
            <ArrowUp />
          </Button>
        )}
      </div>
      <p>{obstacle ?? "This chat is not logged, and changes nothing in other systems."}</p>
    </div>
  );
}

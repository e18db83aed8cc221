import { type ReactNode, useState } from "react";
import { isMessages, messageText } from "../../../shared/messages.ts";
import { Clamp } from "../../ui/clamp.tsx";
import { PlainText } from "../../ui/model-text.tsx";
import styles from "./log.module.css";

export function readable(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
}

/** Text, JSON or a conversation, exactly as it is, and clamped where it is long. */
export function ValueView({ value }: { value: unknown }): ReactNode {
  const [expanded, setExpanded] = useState(false);
  return (
    <Clamp lines={isMessages(value) ? 40 : 12} expanded={expanded} onToggle={() => setExpanded(!expanded)}>
      {isMessages(value) ? (
        <ol className={styles.messages}>
          {value.map((message, index) => (
            <li key={index}>
              <span>{message.role}</span>
              <PlainText text={messageText(message)} />
            </li>
          ))}
        </ol>
      ) : (
        <PlainText text={readable(value)} />
      )}
    </Clamp>
  );
}

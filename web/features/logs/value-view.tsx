import { type ReactNode, useState } from "react";
import { contentText, isMessages } from "../../../shared/messages.ts";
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
          {value.map(({ role, content, tool_calls: calls }, index) => (
            <li key={index}>
              <span>{role}</span>
              <PlainText
                text={[contentText(content), calls ? readable(calls) : ""].filter(Boolean).join("\n")}
              />
            </li>
          ))}
        </ol>
      ) : (
        <PlainText text={readable(value)} />
      )}
    </Clamp>
  );
}

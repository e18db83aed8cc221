import { type ReactNode, useState } from "react";
import type { Case } from "../../../shared/case.ts";
import { plural } from "../../../shared/format.ts";
import type { Log } from "../../../shared/log.ts";
import { contentText, isMessages, type Message } from "../../../shared/messages.ts";
import { isBlank, textOf } from "../../../shared/values.ts";
import { Clamp } from "../../ui/clamp.tsx";
import { PlainText } from "../../ui/model-text.tsx";
import { AttachmentPreviews } from "../attachments/attachment-preview.tsx";
import { readable, ValueView } from "../logs/value-view.tsx";
import styles from "./card.module.css";

/** Text under a quiet label. */
export function Part({
  label,
  aside,
  children,
}: {
  label: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={label} className={styles.part}>
      <div className={styles.label}>
        <h2>{label}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** The columns come from the log, which leaves out those that hold other apps' recorded answers. */
function columnsOf({ variables: { attachments, ...columns } }: Log): [string, unknown][] {
  return Object.entries(columns).filter(([, value]) => !isBlank(value));
}

/** So much that the answer would be out of sight below it. */
export function isLongQuestion(log: Log, item: Case): boolean {
  const columns = columnsOf(log);
  const length = textOf([log.input, columns]).length + 80 * columns.length;
  return Boolean(item.attachments?.length) || length > 900 || (isMessages(log.input) && log.input.length > 3);
}

const SHOWN_MESSAGES = 4;

/** A long conversation is cut at its start, as the answer replies to its end. */
function Earlier({ messages }: { messages: Message[] }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const hidden = isWhole ? 0 : Math.max(0, messages.length - SHOWN_MESSAGES);
  return (
    <Part label="Earlier in the conversation">
      {hidden > 0 && (
        <button type="button" className={styles.link} onClick={() => setWhole(true)}>
          Show {plural(hidden, "message")} before these
        </button>
      )}
      <div className={styles.earlier}>
        <ValueView value={messages.slice(hidden)} />
      </div>
    </Part>
  );
}

/** All that the app was given. */
export function Question({ log, item }: { log: Log; item: Case }): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const { input } = log;
  const messages = isMessages(input) ? input : [];
  const text = isMessages(input) ? contentText(input.at(-1)?.content) : isBlank(input) ? "" : readable(input);
  return (
    <div className={styles.stack}>
      {messages.length > 1 && <Earlier messages={messages.slice(0, -1)} />}
      {text !== "" && (
        <Part label="Input">
          <div className={styles.question} data-short={text.length < 200}>
            <Clamp lines={24} expanded={expanded} onToggle={() => setExpanded(!expanded)}>
              <PlainText text={text} />
            </Clamp>
          </div>
        </Part>
      )}
      <AttachmentPreviews attachments={item.attachments} />
      {columnsOf(log).map(([name, value]) => (
        <Part key={name} label={name}>
          <div className={styles.column}>
            <ValueView value={value} />
          </div>
        </Part>
      ))}
    </div>
  );
}

export function Expected({ item }: { item: Case }): ReactNode {
  const expected = item.turns.at(-1)?.expected ?? item.expected;
  if (isBlank(expected)) return null;
  return (
    <Part label="Expected">
      <ValueView value={expected} />
    </Part>
  );
}

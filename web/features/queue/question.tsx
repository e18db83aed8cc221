import { type ReactNode, useState } from "react";
import type { Case } from "../../../shared/datasets/case.ts";
import { plural } from "../../../shared/format.ts";
import type { Log } from "../../../shared/logs/log.ts";
import { contentText, isMessages, type Message } from "../../../shared/messages.ts";
import { isBlank } from "../../../shared/values.ts";
import { AttachmentPreviews } from "../attachments/attachment-preview.tsx";
import { readable, ValueView } from "../logs/value-view.tsx";
import styles from "./card.module.css";
import { FieldsView } from "./fields-view.tsx";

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
export function columnsOf({ variables: { attachments, ...columns } }: Log): [string, unknown][] {
  return Object.entries(columns).filter(([, value]) => !isBlank(value));
}

const LINE_LENGTH = 100;

/** So much that the answer would be out of sight below it. */
export function isLongQuestion(log: Log, item: Case): boolean {
  const texts = [log.input, ...columnsOf(log).map(([, value]) => value)].map(readable);
  const lines = texts.flatMap((text) => ["", "", ...text.split("\n", 20)]);
  const height = lines.reduce((sum, line) => sum + 1 + Math.floor(line.length / LINE_LENGTH), 0);
  return Boolean(item.attachments?.length) || height > 13;
}

const SHOWN_MESSAGES = 4;

/** A long conversation is cut at its start, as the answer replies to its end. */
export function Earlier({ messages }: { messages: Message[] }): ReactNode {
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
  const { input } = log;
  const messages = isMessages(input) ? input : [];
  const asked = isMessages(input) ? contentText(input.at(-1)?.content) : input;
  const columns = columnsOf(log);
  return (
    <div className={styles.stack}>
      {messages.length > 1 && <Earlier messages={messages.slice(0, -1)} />}
      {!isBlank(asked) && (
        <Part label="Input">
          <div className={styles.question} data-short={typeof asked === "string" && asked.length < 200}>
            <FieldsView value={asked} lines={24} />
          </div>
        </Part>
      )}
      <AttachmentPreviews attachments={item.attachments} />
      {columns.length > 0 && (
        <div className={styles.columns} data-background={!isBlank(asked)}>
          {columns.map(([name, value]) => (
            <Part key={name} label={name}>
              <FieldsView value={value} />
            </Part>
          ))}
        </div>
      )}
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

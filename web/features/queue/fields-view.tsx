import { type ReactNode, useState } from "react";
import { isMessages } from "../../../shared/messages.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import { Clamp } from "../../ui/clamp.tsx";
import { PlainText } from "../../ui/model-text.tsx";
import { ValueView } from "../logs/value-view.tsx";
import styles from "./fields-view.module.css";

/** An element for each value of more than this would stall the page. */
const LONGEST = 50_000;

function isWord(value: unknown): boolean {
  return typeof value !== "object" && textOf(value).length <= 40;
}

function Fields({ value }: { value: unknown }): ReactNode {
  if (Array.isArray(value) && value.length > 0) {
    return (
      <ul className={value.every(isWord) ? styles.words : styles.items}>
        {value.map((item, index) => (
          <li key={index}>
            <Fields value={item} />
          </li>
        ))}
      </ul>
    );
  }
  if (!isRecord(value)) return <PlainText text={textOf(value)} />;
  return (
    <dl className={styles.fields}>
      {Object.entries(value).map(([name, field]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Fields value={field} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A case's value for someone who does not read JSON: names and values, without the braces and quotes. */
export function FieldsView({ value, lines = 12 }: { value: unknown; lines?: number }): ReactNode {
  const [expanded, setExpanded] = useState(false);
  if (isMessages(value) || textOf(value).length > LONGEST) return <ValueView value={value} />;
  return (
    <Clamp lines={lines} expanded={expanded} onToggle={() => setExpanded(!expanded)}>
      <Fields value={value} />
    </Clamp>
  );
}

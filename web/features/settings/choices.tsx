import type { ReactNode } from "react";
import { capitalised } from "../../../shared/format.ts";
import { Faint } from "../../ui/text.tsx";
import styles from "./settings.module.css";

interface ChoicesProps<Value extends string> {
  label: string;
  name: string;
  /** What each choice means, in the order shown. */
  words: Record<Value, string>;
  /** For choices whose value is no name to show. */
  names?: Partial<Record<string, string>>;
  start: Value;
  onChange?: (value: Value) => void;
}

/** Radio buttons for a form, each with its meaning. */
export function Choices<Value extends string>(props: ChoicesProps<Value>): ReactNode {
  const { label, name, words, names, start, onChange } = props;
  return (
    <div className={styles.field}>
      <span aria-hidden className={styles.label}>
        {label}
      </span>
      <fieldset aria-label={label} className={styles.choices}>
        {Object.entries<string>(words).map(([value, meaning]) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              value={value}
              defaultChecked={value === start}
              onChange={() => onChange?.(value as Value)}
            />
            <span className={styles.label}>{names?.[value] ?? capitalised(value)}</span>
            <Faint>{meaning}</Faint>
          </label>
        ))}
      </fieldset>
    </div>
  );
}

import { Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import styles from "./fields.module.css";
import { Key } from "./text.tsx";
import { TYPING_PAUSE_MS } from "./use-settled.ts";
import { useShortcut } from "./use-shortcut.ts";

type Labelled<Tag extends "input" | "textarea"> = ComponentProps<Tag> & { label: string };

export function TextField({ label, ...props }: Labelled<"input">): ReactNode {
  return (
    <label className={styles.field}>
      {label}
      <input className={styles.input} autoComplete="off" {...props} />
    </label>
  );
}

/** Its label is for screen readers alone. */
export function TextArea({ label, ...props }: Labelled<"textarea">): ReactNode {
  return <textarea aria-label={label} className={styles.input} rows={3} {...props} />;
}

export function Checkbox({ label, ...props }: Labelled<"input">): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" aria-label={label} {...props} />
    </label>
  );
}

/** A checkbox with its words beside it. */
export function CheckboxField({ children, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <label className={styles.option}>
      <input type="checkbox" {...props} />
      {children}
    </label>
  );
}

interface SearchFieldProps {
  label: string;
  value: string;
  /** Called once typing pauses. */
  onChange: (value: string) => void;
}

export function SearchField({ label, value, onChange }: SearchFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string>();
  const commit = useEffectEvent(onChange);
  useShortcut("/", () => input.current?.select());

  // Once the value has caught up it leads again, so that Back and "Clear" reach the field.
  if (draft === value) setDraft(undefined);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => commit(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <div className={styles.search}>
      <Search />
      <input
        ref={input}
        type="search"
        className={styles.input}
        aria-label={label}
        placeholder={label}
        maxLength={1000}
        value={draft ?? value}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={(event) => ["Enter", "Escape"].includes(event.key) && event.currentTarget.blur()}
      />
      <Key>/</Key>
    </div>
  );
}

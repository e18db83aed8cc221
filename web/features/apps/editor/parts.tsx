import { ChevronRight, type LucideIcon, Trash2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import { IconButton } from "../../../ui/button.tsx";
import { TextArea, TextField } from "../../../ui/fields.tsx";
import apps from "../apps.module.css";
import type { Draft } from "../use-draft.ts";
import styles from "./editor.module.css";

export interface SectionProps {
  app: AppDetail;
  draft: Draft;
}

export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <p className={apps.hint}>{children}</p>;
}

export function Hinted({ hint, children }: { hint: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.field}>
      {children}
      <Hint>{hint}</Hint>
    </div>
  );
}

/** A text that grows with what is typed, under its label. */
export function LongField({
  hint,
  ...props
}: ComponentProps<typeof TextArea> & { hint?: ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{props.label}</label>
      <TextArea id={id} dir="auto" style={{ minHeight: `calc(${props.rows ?? 3}lh + 10px)` }} {...props} />
      {hint && <Hint>{hint}</Hint>}
    </div>
  );
}

interface NumberFieldProps extends Omit<ComponentProps<typeof TextField>, "value" | "onChange"> {
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

export function NumberField({ value, onChange, ...props }: NumberFieldProps): ReactNode {
  return (
    <TextField
      type="number"
      placeholder="Default"
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value === "" ? undefined : target.valueAsNumber)}
      {...props}
    />
  );
}

export function Fold({
  title,
  open,
  children,
}: {
  title: string;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  const [startsOpen] = useState(open);
  return (
    <details className={styles.fold} open={startsOpen}>
      <summary>
        <ChevronRight /> {title}
      </summary>
      <div className={apps.stack}>{children}</div>
    </details>
  );
}

interface CardProps {
  icon: LucideIcon;
  title: string;
  onRemove: () => void;
  children: ReactNode;
}

export function Card({ icon: Icon, title, onRemove, children }: CardProps): ReactNode {
  return (
    <section aria-label={title} className={styles.card}>
      <header>
        <Icon />
        <h2>{title}</h2>
        <IconButton small icon={Trash2} label={`Remove ${title}`} onClick={onRemove} />
      </header>
      <div className={apps.stack}>{children}</div>
    </section>
  );
}

/** Names what came from a file and has no field here. */
export function Kept({ value, shown }: { value: object; shown: string[] }): ReactNode {
  const others = Object.keys(value).filter((key) => !shown.includes(key));
  return others.length > 0 && <Hint>Also set, and kept as it is: {others.join(", ")}.</Hint>;
}

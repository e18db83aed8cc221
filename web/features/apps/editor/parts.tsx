import { type LucideIcon, Trash2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import { IconButton } from "../../../ui/button.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Hint } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import type { Draft } from "../use-draft.ts";
import styles from "./editor.module.css";

export interface SectionProps {
  app: AppDetail;
  draft: Draft;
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
    <Disclosure summary={title} open={startsOpen}>
      <div className={layout.stack}>{children}</div>
    </Disclosure>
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
      <div className={layout.stack}>{children}</div>
    </section>
  );
}

/** Names what came from a file and has no field here. */
export function Kept({ value, shown }: { value: object; shown: string[] }): ReactNode {
  const others = Object.keys(value).filter((key) => !shown.includes(key));
  return others.length > 0 && <Hint>Also set, and kept as it is: {others.join(", ")}.</Hint>;
}

import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, plural } from "../../shared/format.ts";
import styles from "./text.module.css";

export type Tone = "good" | "bad" | "warn" | "neutral";

interface Children {
  children: ReactNode;
}

/** Secondary text, such as a date or a count. */
export function Faint({ children }: Children): ReactNode {
  return <span className={styles.faint}>{children}</span>;
}

export function Key({ children }: Children): ReactNode {
  return <kbd className={styles.key}>{children}</kbd>;
}

export function Badge({ tone = "neutral", children }: Children & { tone?: Tone }): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}

/** How many wait, beside a tab's name. Nothing for none. */
export function Count({ value }: { value: number | undefined }): ReactNode {
  return value ? <span className={styles.count}>{formatCount(value)}</span> : null;
}

interface MarkProps {
  icon: LucideIcon;
  tone: Tone;
  label: string;
}

/** A verdict as a coloured icon, one line of text high. */
export function Mark({ icon: Icon, tone, label }: MarkProps): ReactNode {
  return (
    <span role="img" aria-label={label} title={label} className={styles.mark} data-tone={tone}>
      <Icon strokeWidth={2.25} />
    </span>
  );
}

/** Names and values. A fact with no value is left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className={styles.facts}>
      {facts
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

function describeTime(time: Date): string {
  const age = Date.now() - time.getTime();
  if (age >= 7 * 86_400_000) {
    const year = time.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    return time.toLocaleDateString("en", { year, month: "short", day: "numeric" });
  }
  const unit = UNITS.find(([, length]) => age >= length);
  return unit ? `${plural(Math.floor(age / unit[1]), unit[0])} ago` : "just now";
}

export function Time({ value }: { value: string }): ReactNode {
  const time = new Date(value);
  return (
    <time dateTime={value} title={time.toLocaleString()}>
      {describeTime(time)}
    </time>
  );
}

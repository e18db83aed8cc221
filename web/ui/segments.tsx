import type { LucideIcon } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { formatCount } from "../../shared/format.ts";
import styles from "./segments.module.css";

export interface Segment<Value> {
  value: Value;
  label: string;
  icon?: LucideIcon;
  count?: number;
  hint?: string;
  /** A line sets it off from those before it. */
  startsGroup?: boolean;
}

interface SegmentsProps<Value> {
  label: string;
  options: Segment<Value>[];
  value: Value;
  small?: boolean;
  onChange: (value: Value) => void;
}

/** One choice from a short row, such as a list's filters with their counts. */
export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactNode {
  const { label, options, value, small, onChange } = props;
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      className={styles.segments}
      data-small={small}
      value={value}
      onValueChange={(chosen) => chosen && onChange(chosen as Value)}
    >
      {options.map((option) => (
        <ToggleGroup.Item
          key={option.value}
          value={option.value}
          title={option.hint}
          data-starts-group={option.startsGroup}
          className={styles.segment}
        >
          {option.icon && <option.icon />}
          {option.label} {option.count !== undefined && <span>{formatCount(option.count)}</span>}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import fields from "./fields.module.css";
import styles from "./select.module.css";

/** One choice from a list, under its label. The children are `option` elements. */
export function SelectField({ label, ...props }: ComponentProps<"select"> & { label: string }): ReactNode {
  return (
    <label className={fields.field}>
      {label}
      <span className={styles.select}>
        <select aria-label={label} className={fields.input} {...props} />
        <ChevronDown />
      </span>
    </label>
  );
}

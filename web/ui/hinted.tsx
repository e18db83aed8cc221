import { type ComponentProps, type ReactNode, useId } from "react";
import { TextArea } from "./fields.tsx";
import styles from "./hinted.module.css";
import layout from "./layout.module.css";

export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <p className={layout.caption}>{children}</p>;
}

/** A field, with a line under it that explains it. */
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

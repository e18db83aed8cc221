import type { ReactNode } from "react";
import styles from "./remark.module.css";

interface RemarkProps {
  mark: ReactNode;
  by: string;
  /** Badges and figures beside the name. */
  aside: ReactNode;
  text?: string | null;
  children?: ReactNode;
}

/** What a check or a person said of an answer. */
export function Remark({ mark, by, aside, text, children }: RemarkProps): ReactNode {
  return (
    <div className={styles.remark}>
      {mark}
      <div>
        <p className={styles.byline}>
          <strong>{by}</strong>
          {aside}
        </p>
        {text && <p className={styles.text}>{text}</p>}
        {children}
      </div>
    </div>
  );
}

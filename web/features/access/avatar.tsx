import type { ReactNode } from "react";
import styles from "./access.module.css";

export function Avatar({ name }: { name: string }): ReactNode {
  return <span aria-hidden className={styles.avatar} data-initial={[...name][0]} />;
}

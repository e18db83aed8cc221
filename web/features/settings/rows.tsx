import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import layout from "../../ui/layout.module.css";
import { Pending } from "../../ui/states.tsx";
import styles from "./rows.module.css";

interface RowsProps<Item> {
  label: string;
  query: Pick<UseQueryResult<Item[]>, "data" | "error"> & { refetch(): unknown };
  empty: string;
  children: (item: Item) => ReactNode;
}

/** A framed list, with its loading, error and empty states. */
export function Rows<Item>({ label, query, empty, children }: RowsProps<Item>): ReactNode {
  const { data, error, refetch } = query;
  if (!data) return <Pending error={error} onRetry={refetch} rows={2} />;
  if (data.length === 0) return <p className={styles.empty}>{empty}</p>;
  return (
    <ul aria-label={label} className={styles.rows}>
      {data.map((item) => children(item))}
    </ul>
  );
}

interface RowProps {
  lead?: ReactNode;
  title: ReactNode;
  detail: ReactNode;
  /** Its controls. */
  children?: ReactNode;
}

export function Row({ lead, title, detail, children }: RowProps): ReactNode {
  return (
    <li>
      {lead}
      <div className={styles.words}>
        <div className={styles.title}>{title}</div>
        <div className={layout.caption}>{detail}</div>
      </div>
      {children}
    </li>
  );
}

import type { ReactNode } from "react";
import styles from "./page.module.css";

interface PageProps {
  title: string;
  /** What the screen comes to, in one plain sentence. */
  summary?: ReactNode;
  /** Buttons beside the title. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A centred column that scrolls, for every screen but those that need the whole width. */
export function Page({ title, summary, actions, children }: PageProps): ReactNode {
  return (
    <div className={styles.page}>
      <DocumentTitle>{title}</DocumentTitle>
      <div className={styles.heading}>
        <h1 className={styles.title}>{title}</h1>
        {actions}
      </div>
      <p className={styles.summary}>{summary}</p>
      {children}
    </div>
  );
}

/** Starts a part of a page. `aside` is a count or a short remark. */
export function Heading({ aside, children }: { aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <h2 className={styles.part}>
      {children} {aside && <span>{aside}</span>}
    </h2>
  );
}

export function DocumentTitle({ children }: { children: string }): ReactNode {
  return <title>{`${children} · Thumbwheel`}</title>;
}

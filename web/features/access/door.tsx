import type { ReactNode } from "react";
import { DocumentTitle } from "../../ui/page.tsx";
import styles from "./access.module.css";

interface DoorProps {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

/** The frame of the screens that come before the dashboard. */
export function Door({ title, description, children }: DoorProps): ReactNode {
  return (
    <main className={styles.door}>
      <DocumentTitle>{title}</DocumentTitle>
      <header>
        <img src="/favicon.svg" alt="Thumbwheel" width={36} height={36} />
        <h1>{title}</h1>
        {description && <p>{description}</p>}
      </header>
      <div className={styles.stack}>{children}</div>
    </main>
  );
}

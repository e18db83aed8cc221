import type { ReactNode } from "react";
import { May } from "../access/session.tsx";
import styles from "./live.module.css";

interface SectionProps {
  title: string;
  description: ReactNode;
  actions: ReactNode;
  children?: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className={styles.section}>
      <header>
        <div>
          <h2>{title}</h2>
          <p>{description}</p>
        </div>
        <May to="write">{actions}</May>
      </header>
      {children}
    </section>
  );
}

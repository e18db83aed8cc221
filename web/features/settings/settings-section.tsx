import type { ReactNode } from "react";
import styles from "./settings.module.css";

interface SectionProps {
  title: string;
  description: ReactNode;
  children: ReactNode;
}

export function SettingsSection({ title, description, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className={styles.section}>
      <header>
        <h2>{title}</h2>
        <p>{description}</p>
      </header>
      <div className={styles.fields}>{children}</div>
    </section>
  );
}

import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./disclosure.module.css";

interface DisclosureProps {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}

/** Detail that most readers do not need, behind one quiet line. */
export function Disclosure({ summary, open, children }: DisclosureProps): ReactNode {
  return (
    <details className={styles.disclosure} open={open}>
      <summary>
        <ChevronRight /> {summary}
      </summary>
      <div>{children}</div>
    </details>
  );
}

import type { ReactNode } from "react";
import { Button } from "../../../ui/button.tsx";
import { CodeBlock } from "../../../ui/code.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import styles from "../settings.module.css";

export interface Secret {
  title: string;
  description: string;
  label: string;
  value: string;
  /** How to use it. */
  children?: ReactNode;
}

/** A key or a link that the server cannot show again, so a stray click does not close it. */
export function SecretDialog({
  title,
  description,
  label,
  value,
  children,
  onDone,
}: Secret & { onDone: () => void }): ReactNode {
  return (
    <Dialog title={title} description={description}>
      <div className={styles.fields}>
        <CodeBlock label={label} value={value} />
        {children}
        <div className={styles.end}>
          <Button variant="primary" onClick={onDone}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function untilWords(expiresAt: string): string {
  return `until ${new Date(expiresAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" })}`;
}

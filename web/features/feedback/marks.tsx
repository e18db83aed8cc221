import { Star } from "lucide-react";
import type { ReactNode } from "react";
import { PlainText } from "../../ui/model-text.tsx";
import { Faint } from "../../ui/text.tsx";
import styles from "./feedback.module.css";

export function PowerBadge(): ReactNode {
  return (
    <span className={styles.power}>
      <Star className={styles.star} /> Power user
    </span>
  );
}

export function Correction({ text }: { text: string }): ReactNode {
  return (
    <div className={styles.correction}>
      <Faint>It should have said</Faint>
      <PlainText text={text} />
    </div>
  );
}

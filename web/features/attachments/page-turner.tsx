import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/button.tsx";
import styles from "./attachments.module.css";

interface PageTurnerProps {
  page: number;
  pages: number;
  onTurn: (page: number) => void;
}

export function PageTurner({ page, pages, onTurn }: PageTurnerProps): ReactNode {
  if (pages === 1) return null;
  // Not `disabled`, which would drop the focus on reaching the last page.
  const turnTo = (next: number): object =>
    next < 1 || next > pages ? { "aria-disabled": true } : { onClick: () => onTurn(next) };
  return (
    <span className={styles.stepper}>
      <IconButton small icon={ChevronLeft} label="Previous page" {...turnTo(page - 1)} />
      <span aria-live="polite">{`${page} of ${pages}`}</span>
      <IconButton small icon={ChevronRight} label="Next page" {...turnTo(page + 1)} />
    </span>
  );
}

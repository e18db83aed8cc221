import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../ui/button.tsx";
import styles from "./inbox.module.css";

interface PanesProps {
  label: string;
  /** On a phone, the item takes the list's place. */
  isOpen: boolean;
  onBack: () => void;
  /** Absent once the list is whole. */
  onMore: (() => void) | undefined;
  rows: ReactNode;
  /** The item on screen. A new `itemKey` scrolls back to its top. */
  item: ReactNode;
  itemKey: string | undefined;
  /** Buttons under the item. With `keepsDock` a phone shows them under the list too. */
  dock: ReactNode;
  keepsDock?: boolean;
}

/** A list, and beside it the current item above buttons that never move. */
export function Panes(props: PanesProps): ReactNode {
  const { label, isOpen, onBack, onMore, rows, item, itemKey, dock, keepsDock } = props;
  return (
    <div className={styles.panes} data-open={isOpen} data-dock={isOpen || keepsDock}>
      <div className={styles.list}>
        <ul aria-label={label}>{rows}</ul>
        {onMore && (
          <Button small variant="quiet" onClick={onMore}>
            Show more
          </Button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section key={itemKey} tabIndex={0} aria-label="Current" className={styles.item}>
        <Button small variant="quiet" className={styles.back} onClick={onBack}>
          <ArrowLeft /> All
        </Button>
        {item}
      </section>
      <div className={styles.dock}>{dock}</div>
    </div>
  );
}

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

interface RowProps {
  title: string;
  aside?: ReactNode;
  isCurrent: boolean;
  /** Before the text, such as a checkbox. */
  lead?: ReactNode;
  onOpen: () => void;
  children: ReactNode;
}

export function Row({ title, aside, isCurrent, lead, onOpen, children }: RowProps): ReactNode {
  return (
    <li ref={isCurrent ? reveal : undefined} className={styles.row} data-current={isCurrent}>
      {lead}
      <button type="button" aria-current={isCurrent} onClick={onOpen}>
        <span className={styles.line}>
          <span className={styles.title} dir="auto">
            {title || "No input"}
          </span>
          {aside}
        </span>
        <span className={styles.line}>{children}</span>
      </button>
    </li>
  );
}

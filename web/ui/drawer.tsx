import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { IconButton } from "./button.tsx";
import styles from "./drawer.module.css";

interface DrawerProps {
  title: ReactNode;
  actions?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** Details beside a list. It is not modal: the list and its keys keep working, and the drawer follows them. */
export function Drawer({ title, actions, onClose, children }: DrawerProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Content
          data-drawer
          className={styles.drawer}
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            body.current?.focus();
          }}
        >
          <div className={styles.header}>
            <Radix.Title className={styles.title}>{title}</Radix.Title>
            {actions}
            <IconButton icon={X} label="Close" shortcut="Esc" onClick={onClose} />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
          <div ref={body} tabIndex={0} className={styles.body}>
            {children}
          </div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface SectionProps {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function DrawerSection({ title, actions, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className={styles.section}>
      <div className={styles.sectionHeader}>
        <h3>{title}</h3>
        {actions}
      </div>
      {children}
    </section>
  );
}

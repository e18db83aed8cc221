import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import styles from "./floating.module.css";
import { Key } from "./text.tsx";

interface TooltipProps {
  label: string;
  shortcut?: string;
  children: ReactElement;
}

export function Tooltip({ label, shortcut, children }: TooltipProps): ReactNode {
  return (
    <Radix.Root disableHoverableContent>
      {/* Opened by focus, it would swallow the Escape that is meant for the drawer or dialog around it. */}
      <Radix.Trigger asChild onFocus={(event) => event.preventDefault()}>
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={styles.tooltip} sideOffset={6} collisionPadding={8}>
          {label}
          {shortcut && <Key>{shortcut}</Key>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

import { clsx } from "clsx";
import { Popover as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import styles from "./floating.module.css";

interface PopoverProps extends Pick<Radix.PopoverProps, "open" | "onOpenChange"> {
  trigger: ReactElement;
  title: string;
  align?: "start" | "end";
  wide?: boolean;
  /** An area to keep clear of, where that is more than the trigger. */
  anchor?: ReactElement;
  onCloseAutoFocus?: (event: Event) => void;
  /** Mounted only while open, so it may fetch what it shows. */
  children: ReactNode;
}

export function Popover(props: PopoverProps): ReactNode {
  const { trigger, title, align = "start", wide, anchor, onCloseAutoFocus, children, ...state } = props;
  return (
    <Radix.Root {...state}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      {anchor && <Radix.Anchor asChild>{anchor}</Radix.Anchor>}
      <Radix.Portal>
        <Radix.Content
          aria-label={title}
          className={clsx(styles.popover, wide && styles.wide)}
          align={align}
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={onCloseAutoFocus}
        >
          <h2 className={styles.heading}>{title}</h2>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

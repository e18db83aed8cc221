import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import styles from "./floating.module.css";

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={styles.menu} align={align} sideOffset={6} collisionPadding={8}>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  disabled?: boolean;
  /** For a menu in which several choices are made in a row. */
  staysOpen?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, disabled, staysOpen, onSelect, children }: MenuItemProps): ReactNode {
  return (
    <Radix.Item
      className={styles.item}
      disabled={disabled}
      onSelect={(event) => {
        if (staysOpen) event.preventDefault();
        onSelect();
      }}
    >
      {Icon && <Icon />}
      {children}
    </Radix.Item>
  );
}

interface MenuChoiceProps extends MenuItemProps {
  checked: boolean;
}

export function MenuChoice(props: MenuChoiceProps): ReactNode {
  const { icon: Icon, checked, disabled, staysOpen, onSelect, children } = props;
  return (
    <Radix.CheckboxItem
      className={styles.item}
      checked={checked}
      disabled={disabled}
      onCheckedChange={onSelect}
      onSelect={(event) => staysOpen && event.preventDefault()}
    >
      {Icon && <Icon />}
      {children}
      <span className={styles.tick}>{checked && <Check />}</span>
    </Radix.CheckboxItem>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className={styles.label}>{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className={styles.separator} />;
}

import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import styles from "./button.module.css";
import { Tooltip } from "./tooltip.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "plain" | "primary" | "danger" | "quiet";
  /** For a button that gives a verdict. */
  tone?: "good" | "bad";
  small?: boolean;
  /** Styles the one child, such as a link, in place of a button. */
  asChild?: boolean;
}

export function Button({
  variant = "plain",
  tone,
  small,
  asChild,
  className,
  ...props
}: ButtonProps): ReactNode {
  const classes = clsx(styles.button, styles[variant], small && styles.small, className);
  if (asChild) return <Slot.Root className={classes} {...props} />;
  return <button type="button" className={classes} data-tone={tone} {...props} />;
}

interface IconButtonProps extends Omit<ButtonProps, "children" | "asChild"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, className, ...props }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label} shortcut={shortcut}>
      <Button variant="quiet" aria-label={label} className={clsx(styles.icon, className)} {...props}>
        <Icon />
      </Button>
    </Tooltip>
  );
}

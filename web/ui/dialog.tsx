import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { Button, IconButton } from "./button.tsx";
import styles from "./dialog.module.css";
import { Notice } from "./states.tsx";

interface DialogProps {
  title: string;
  description: ReactNode;
  /** Makes room for a table. */
  wide?: boolean;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: () => void;
  children?: ReactNode;
}

/** Open for as long as it is mounted, so its state starts afresh each time. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(findOpener);
  const isFilledIn = useRef(false);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.scrim} data-wide={wide}>
          <Radix.Content
            className={styles.dialog}
            onCloseAutoFocus={() => opener?.focus()}
            onInput={() => {
              isFilledIn.current = true;
            }}
            // A stray click must not lose what was typed.
            onPointerDownOutside={(event) => isFilledIn.current && event.preventDefault()}
          >
            <Radix.Title className={styles.title}>{title}</Radix.Title>
            <Radix.Description className={styles.description}>{description}</Radix.Description>
            {children}
            {onClose && (
              <IconButton icon={X} label="Close" small className={styles.close} onClick={onClose} />
            )}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** A menu's item is gone by the time the dialog closes, so focus goes back to the menu's button. */
function findOpener(): HTMLElement | null {
  const focused = document.activeElement;
  const buttonId = focused?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  if (buttonId) return document.getElementById(buttonId);
  return focused instanceof HTMLElement ? focused : null;
}

/** What `onSubmit` gives where the form itself shows what is still to do. */
export const STAY_OPEN = Symbol("stay open");

interface FormDialogProps extends DialogProps {
  action: string;
  onClose: () => void;
  /** What the button that closes it says. */
  dismissal?: string;
  danger?: boolean;
  /** The dialog closes when this resolves, and shows the error when it rejects. */
  onSubmit: (form: FormData) => Promise<unknown>;
}

export function FormDialog({
  action,
  dismissal = "Cancel",
  danger,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const submit = useMutation({
    mutationFn: onSubmit,
    onSuccess: (outcome) => outcome === STAY_OPEN || dialog.onClose(),
  });
  return (
    <Dialog {...dialog}>
      <form
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        {submit.error && <Notice tone="bad">{submit.error.message}</Notice>}
        <div className={styles.actions}>
          <Button onClick={dialog.onClose}>{dismissal}</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} disabled={submit.isPending}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

import type { ReactNode } from "react";
import { Toaster, toast } from "sonner";
import { messageOf } from "../../shared/errors.ts";
import styles from "./toasts.module.css";

/** Where sonner's `toast` shows its messages. */
export function Toasts(): ReactNode {
  return (
    <Toaster
      position="bottom-center"
      offset={48}
      toastOptions={{ unstyled: true, className: styles.toast }}
    />
  );
}

/** For a write that has no form to show its fault in. */
export function toastFault(error: unknown): void {
  toast.error(messageOf(error));
}

export function offerUndo(message: string, undo: () => void): void {
  toast(message, { duration: 10_000, action: { label: "Undo", onClick: undo } });
}

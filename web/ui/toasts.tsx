import type { ReactNode } from "react";
import { Toaster } from "sonner";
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

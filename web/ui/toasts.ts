import { toast } from "sonner";
import { messageOf } from "../../shared/errors.ts";

/** For a write that has no form to show its fault in. */
export function toastFault(error: unknown): void {
  toast.error(messageOf(error));
}

export function offerUndo(message: string, undo: () => void): void {
  toast(message, { duration: 10_000, action: { label: "Undo", onClick: undo } });
}

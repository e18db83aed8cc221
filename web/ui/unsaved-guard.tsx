import type { ReactNode } from "react";
import { type Location, useBeforeUnload, useBlocker } from "react-router";
import { isSame } from "../../shared/values.ts";
import { Button } from "./button.tsx";
import styles from "./dialog.module.css";
import { Dialog } from "./dialog.tsx";

interface UnsavedGuardProps {
  description: string;
  /** What an address has open for editing. The rest of it, such as a search, may change freely. */
  editedAt: (location: Location) => unknown;
}

/** While it is mounted, asks before what is being edited is left. */
export function UnsavedGuard({ description, editedAt }: UnsavedGuardProps): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => !isSame(editedAt(currentLocation), editedAt(nextLocation)),
  );
  useBeforeUnload((event) => event.preventDefault());

  if (blocker.state !== "blocked") return null;
  return (
    <Dialog title="Discard your changes?" description={description} onClose={blocker.reset}>
      <div className={styles.actions}>
        <Button onClick={blocker.reset}>Keep editing</Button>
        <Button variant="danger" onClick={blocker.proceed}>
          Discard
        </Button>
      </div>
    </Dialog>
  );
}

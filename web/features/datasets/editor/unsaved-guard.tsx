import { type ReactNode, useEffect } from "react";
import { useBlocker } from "react-router";
import { isSame } from "../../../../shared/values.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { readView } from "../use-case-view.ts";
import styles from "./editor.module.css";

/** While it is mounted, asks before the open case is left. The list behind it can still be searched. */
export function UnsavedGuard(): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      !isSame(readView(currentLocation.search).open, readView(nextLocation.search).open),
  );
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, []);

  if (blocker.state !== "blocked") return null;
  return (
    <Dialog
      title="Discard your changes?"
      description="This case has changes that are not saved."
      onClose={blocker.reset}
    >
      <div className={styles.choices}>
        <Button onClick={blocker.reset}>Keep editing</Button>
        <Button variant="danger" onClick={blocker.proceed}>
          Discard
        </Button>
      </div>
    </Dialog>
  );
}

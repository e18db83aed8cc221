import { CircleStop } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import styles from "./screen.module.css";

/** The whole seconds for which something has been going on. Zero at first, so that a quick one shows nothing. */
export function useSecondsOf(isGoing: boolean, what: string): number {
  const [timed, setTimed] = useState({ what, seconds: 0 });
  useEffect(() => {
    if (!isGoing) return;
    let seconds = 0;
    const timer = setInterval(() => setTimed({ what, seconds: ++seconds }), 1000);
    return () => {
      clearInterval(timer);
      setTimed({ what, seconds: 0 });
    };
  }, [isGoing, what]);
  return isGoing && timed.what === what ? timed.seconds : 0;
}

export function Working({ seconds, onCancel }: { seconds: number; onCancel: () => void }): ReactNode {
  return (
    <>
      Reading through the logs… <span aria-hidden>{seconds} s</span>
      <Button className={styles.cancel} onClick={onCancel}>
        Cancel
      </Button>
    </>
  );
}

export function Cancelled({ onRetry }: { onRetry: () => void }): ReactNode {
  return (
    <EmptyState
      icon={CircleStop}
      title="Cancelled"
      description={
        <>
          This view reads the logs one by one. A word in the search leaves fewer to read, and so does{" "}
          <code>createdAt &gt; ago("7d")</code> in the filter.
        </>
      }
    >
      <Button onClick={onRetry}>Try again</Button>
    </EmptyState>
  );
}

import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../ui/button.tsx";
import { Badge, Key } from "../../ui/text.tsx";
import { useMay } from "../access/session.tsx";
import type { Edit } from "../review/edits.ts";
import { useReviewing } from "../review/reviewing.tsx";
import { useGridActions } from "./contexts.ts";
import styles from "./grid.module.css";

const HINTS = {
  Move: ["J", "K"],
  Approve: ["U"],
  Reject: ["D"],
  Comment: ["C"],
  Details: ["Enter"],
  "All keys": ["?"],
};

function describeEdit({ write }: Edit): string {
  if ("retraction" in write) return "Verdict taken back";
  return `${write.review.verdict === "up" ? "Approved" : "Rejected"}${write.review.comment ? " with a comment" : ""}`;
}

/** The main keys, and the last verdict with its undo. A toast for each verdict would cover the answers. */
export function StatusBar({ isStale, isDrawerOpen }: { isStale: boolean; isDrawerOpen: boolean }): ReactNode {
  const { last } = useReviewing();
  const { undo } = useGridActions();
  const { Move, Details } = HINTS;
  const hints = useMay("review") ? HINTS : { Move, Details, "All keys": HINTS["All keys"] };
  return (
    <div className={styles.status} data-beside-drawer={isDrawerOpen}>
      <ul aria-label="Keys" className={styles.hints}>
        {Object.entries(hints).map(([action, keys]) => (
          <li key={action}>
            {keys.map((key) => (
              <Key key={key}>{key}</Key>
            ))}
            {action}
          </li>
        ))}
      </ul>
      {isStale && (
        <span role="alert">
          <Badge tone="warn">These rows could not be refreshed</Badge>
        </span>
      )}
      <span role="status">{last && describeEdit(last)}</span>
      {last && (
        <Button small variant="quiet" onClick={undo}>
          <Undo2 />
          Undo <Key>Z</Key>
        </Button>
      )}
    </div>
  );
}

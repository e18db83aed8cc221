import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Button } from "../../ui/button.tsx";
import { Key } from "../../ui/text.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import { May } from "../access/session.tsx";
import { Hint } from "../queue/desk.tsx";
import styles from "./inbox.module.css";
import type { Triage } from "./use-triage.ts";

export function LastDeed({ triage: { last, undo } }: { triage: Triage }): ReactNode {
  useShortcut("z", undo);
  return (
    <div className={styles.last}>
      <p role="status">{last?.words}</p>
      {!last && (
        <p className={styles.tip}>
          <Key>J</Key> <Key>K</Key> to move, <Key>X</Key> to select several
        </p>
      )}
      {last?.link && (
        <May to="read">
          <Link to={last.link.to} className={styles.link}>
            {last.link.label}
          </Link>
        </May>
      )}
      {last && (
        <Button small variant="quiet" onClick={undo}>
          <Undo2 /> Undo <Hint>Z</Hint>
        </Button>
      )}
    </div>
  );
}

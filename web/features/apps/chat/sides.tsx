import { Columns2, SquarePen, X } from "lucide-react";
import type { ReactNode } from "react";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { SelectField } from "../../../ui/select.tsx";
import { versionNumbers } from "../../../ui/versions.tsx";
import styles from "./chat.module.css";
import type { Side } from "./conversation.ts";

export const nameOf = (side: Side | undefined): string => (side === "draft" ? "Draft" : `v${side}`);

export function sidesIn(param: string | undefined, versions: number): Side[] {
  const sides = (param ?? "").split(",").map((word): Side => (word === "draft" ? word : Number(word)));
  const known = sides.filter(
    (side) => side === "draft" || (Number.isInteger(side) && side >= 1 && side <= versions),
  );
  return known.length > 0 ? known.slice(0, 2) : ["draft"];
}

interface SidePickersProps {
  app: AppDetail;
  sides: Side[];
  isEdited: boolean;
  onChange: (sides: Side[]) => void;
  /** Absent while nothing has been asked. */
  onNewChat: (() => void) | undefined;
}

/** Above the chat: what answers on each of its one or two sides. */
export function SidePickers({ app, sides, isEdited, onChange, onNewChat }: SidePickersProps): ReactNode {
  const saved = app.version ?? app.versions;
  const rivalOf = (side: Side): Side =>
    side !== "draft" ? "draft" : isEdited ? saved : Math.max(1, saved - 1);
  const labelsOf = (number: number): string[] =>
    app.labels.filter(({ version }) => version === number).map(({ label }) => label);
  return (
    <div className={styles.head}>
      {sides.map((side, index) => (
        <div key={index} className={styles.side}>
          {app.versions === 0 ? (
            <strong>Draft</strong>
          ) : (
            <SelectField
              label=""
              aria-label={index === 0 ? "Chat with" : "Compare with"}
              value={side}
              onChange={({ target }) =>
                onChange(sides.with(index, target.value === "draft" ? "draft" : Number(target.value)))
              }
            >
              <option value="draft">Draft</option>
              {versionNumbers(app.versions).map((number) => (
                <option key={number} value={number}>
                  {[`v${number}`, ...labelsOf(number)].join(" · ")}
                </option>
              ))}
            </SelectField>
          )}
          {index === 1 && (
            <IconButton icon={X} label="Stop comparing" onClick={() => onChange(sides.slice(0, 1))} />
          )}
          {index === sides.length - 1 && (
            <div className={styles.tools}>
              {sides.length === 1 && app.versions > 0 && (
                <Button variant="quiet" onClick={() => onChange([side, rivalOf(side)])}>
                  <Columns2 /> Compare
                </Button>
              )}
              <Button variant="quiet" disabled={!onNewChat} onClick={onNewChat}>
                <SquarePen /> New chat
              </Button>
            </div>
          )}
        </div>
      ))}
    </div>
  );
}

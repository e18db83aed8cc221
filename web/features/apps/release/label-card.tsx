import { useMutation } from "@tanstack/react-query";
import { Ellipsis, Rocket, Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { toast } from "sonner";
import type { AppVersionSummary } from "../../../../shared/apps/app-editor.ts";
import type { Label } from "../../../../shared/apps/label.ts";
import { removeLabel, rollBack, useLabelHistory } from "../../../api/apps.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { Notice, ShowMore } from "../../../ui/states.tsx";
import { Faint, Time } from "../../../ui/text.tsx";
import { May } from "../../access/session.tsx";
import { appPath, useAppKey } from "../paths.ts";
import { Standing } from "../versions/standing.tsx";
import styles from "./release.module.css";

interface LabelProps {
  label: Label;
  version: AppVersionSummary | undefined;
  onChange: () => void;
}

export function LabelCard({ label: { label, version: number }, version, onChange }: LabelProps): ReactNode {
  const key = useAppKey();
  const [isRemoving, setRemoving] = useState(false);
  const { data: history, error, ...pages } = useLabelHistory(key, label);
  const back = useMutation({
    mutationFn: () => rollBack(key, label, number),
    onSuccess: (now) => toast(`${label} is v${now} again.`),
  });
  const fault = back.error ?? error;
  return (
    <section aria-label={label} className={styles.card}>
      <header>
        <h3>
          {label} <Faint>is</Faint>{" "}
          <Link to={`${appPath(key, "versions")}?version=${number}`}>v{number}</Link>
        </h3>
        <May to="write">
          {history?.rollbackTo && (
            // A double click must not go back twice.
            <Button disabled={back.isPending} onClick={({ detail }) => detail < 2 && back.mutate()}>
              <Undo2 /> Roll back to v{history.rollbackTo}
            </Button>
          )}

          <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${label}`} />}>
            <MenuItem icon={Rocket} onSelect={onChange}>
              Release another version
            </MenuItem>
            <MenuItem icon={Trash2} onSelect={() => setRemoving(true)}>
              Remove label
            </MenuItem>
          </Menu>
        </May>
      </header>
      {fault && <Notice tone="bad">{fault.message}</Notice>}
      {version && <Standing version={version} />}
      <ol aria-label={`History of ${label}`} className={styles.history}>
        {history?.items.map(({ version: moved, movedAt, rollback }, index) => (
          <li key={index}>
            <span>
              {moved === null ? "Removed" : rollback ? `Rolled back to v${moved}` : `Released v${moved}`}
            </span>
            <Time value={movedAt} />
          </li>
        ))}
      </ol>
      {pages.hasNextPage && (
        <div>
          <ShowMore list={pages}>Show earlier</ShowMore>
        </div>
      )}
      {isRemoving && (
        <FormDialog
          title={`Remove ${label}?`}
          description={`Calls to ${key.app}@${label} will fail from then on. The versions stay.`}
          action="Remove"
          danger
          onSubmit={() => removeLabel(key, label)}
          onClose={() => setRemoving(false)}
        />
      )}
    </section>
  );
}

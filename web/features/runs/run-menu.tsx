import { CircleStop, Ellipsis, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural, versionLabel } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { deleteRun, renameRun } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { Menu, MenuItem } from "../../ui/menu.tsx";
import { useMay } from "../access/session.tsx";
import { CancelRunDialog, canCancel } from "./cancel-run.tsx";
import { runTitle } from "./naming.ts";

export function RunMenu({ run }: { run: Run }): ReactNode {
  const project = useProject();
  const [dialog, setDialog] = useState<"rename" | "cancel" | "delete">();
  const close = (): void => setDialog(undefined);
  if (!useMay("write")) return null;
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for run ${run.number}`} />}>
        <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
          Rename
        </MenuItem>
        {canCancel(run) && (
          <MenuItem icon={CircleStop} onSelect={() => setDialog("cancel")}>
            Cancel run
          </MenuItem>
        )}
        <MenuItem icon={Trash2} onSelect={() => setDialog("delete")}>
          Delete
        </MenuItem>
      </Menu>
      {dialog === "rename" && (
        <FormDialog
          title={`Rename run ${run.number}`}
          description={`Leave the name blank to call it ${versionLabel(run)}.`}
          action="Rename"
          onSubmit={(form) => renameRun(project, run.id, String(form.get("name")).trim() || null)}
          onClose={close}
        >
          <TextField
            label="Name"
            name="name"
            defaultValue={run.name ?? ""}
            placeholder={versionLabel(run)}
            maxLength={100}
          />
        </FormDialog>
      )}
      {dialog === "cancel" && canCancel(run) && <CancelRunDialog run={run} onClose={close} />}
      {dialog === "delete" && (
        <FormDialog
          title={`Delete run ${run.number}?`}
          description={`This deletes the ${plural(run.total - run.remaining, "result")} of ${runTitle(run)}, and cannot be undone. Its reviews are kept, and still carry over to identical answers.`}
          action="Delete run"
          danger
          onSubmit={() => deleteRun(project, run.id)}
          onClose={close}
        />
      )}
    </>
  );
}

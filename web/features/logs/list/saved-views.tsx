import { Bookmark, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { deleteView, saveView, useSavedViews } from "../../../api/log-list.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "../../../ui/menu.tsx";
import { May } from "../../access/session.tsx";
import { type LogsAddress, writeAddress } from "./address.ts";

export function SavedViews({ address: { follow, log: _, ...view } }: { address: LogsAddress }): ReactNode {
  const project = useProject();
  const navigate = useNavigate();
  const views = useSavedViews(project).data ?? [];
  const [dialog, setDialog] = useState<{ deleting?: string }>();
  const current = views.find((saved) => writeAddress(saved.view) === writeAddress(view));
  const close = (): void => setDialog(undefined);
  const { deleting } = dialog ?? {};

  return (
    <>
      <Menu
        trigger={
          <Button>
            <Bookmark /> {current?.name ?? "Views"}
          </Button>
        }
      >
        <MenuChoice
          checked={!current && writeAddress(view) === "?"}
          onSelect={() => navigate(writeAddress({ follow }))}
        >
          All logs
        </MenuChoice>
        {views.map((saved) => (
          <MenuChoice
            key={saved.name}
            checked={saved === current}
            onSelect={() => navigate(writeAddress({ ...saved.view, follow }))}
          >
            {saved.name}
          </MenuChoice>
        ))}
        <May to="write">
          <MenuSeparator />
          {current ? (
            <MenuItem icon={Trash2} onSelect={() => setDialog({ deleting: current.name })}>
              Delete this view…
            </MenuItem>
          ) : (
            <MenuItem icon={Plus} onSelect={() => setDialog({})}>
              Save this view…
            </MenuItem>
          )}
        </May>
      </Menu>
      {dialog && deleting === undefined && (
        <FormDialog
          title="Save this view"
          description="Everyone in the project gets its search, filter, order, groups and columns. It replaces a view of the same name."
          action="Save"
          onSubmit={(form) => saveView(project, { name: String(form.get("name")).trim(), view })}
          onClose={close}
        >
          <TextField label="Name" name="name" required pattern=".*[^\s.].*" maxLength={100} />
        </FormDialog>
      )}
      {deleting !== undefined && (
        <FormDialog
          danger
          title={`Delete the view "${deleting}"?`}
          description="It goes for everyone in the project. No log is deleted."
          action="Delete"
          onSubmit={() => deleteView(project, deleting)}
          onClose={close}
        />
      )}
    </>
  );
}

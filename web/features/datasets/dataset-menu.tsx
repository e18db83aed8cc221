import { Archive, ArchiveRestore, Ellipsis, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { Dataset } from "../../../shared/datasets/dataset.ts";
import { updateDataset } from "../../api/datasets.ts";
import { useProject } from "../../paths.ts";
import { IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { Menu, MenuItem } from "../../ui/menu.tsx";
import { toastFault } from "../../ui/toasts.tsx";
import { useMay } from "../access/session.tsx";

export function DatasetMenu({ dataset: { name, archived } }: { dataset: Dataset }): ReactNode {
  const key = { project: useProject(), dataset: name };
  const [renaming, setRenaming] = useState(false);
  if (!useMay("write")) return null;

  function toggleArchived(): void {
    updateDataset(key, { archived: !archived }).then(
      () =>
        toast(archived ? `${name} is out of the archive.` : `Archived ${name}. Its cases and runs are kept.`),
      toastFault,
    );
  }

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
        <MenuItem icon={Pencil} onSelect={() => setRenaming(true)}>
          Rename
        </MenuItem>
        <MenuItem icon={archived ? ArchiveRestore : Archive} onSelect={toggleArchived}>
          {archived ? "Unarchive" : "Archive"}
        </MenuItem>
      </Menu>
      {renaming && (
        <FormDialog
          title={`Rename ${name}`}
          description="Suites and links that use the old name keep working."
          action="Rename"
          onSubmit={(form) => updateDataset(key, { name: String(form.get("name")) })}
          onClose={() => setRenaming(false)}
        >
          <TextField label="Name" name="name" defaultValue={name} required maxLength={100} />
        </FormDialog>
      )}
    </>
  );
}

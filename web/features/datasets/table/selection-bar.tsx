import { useMutation } from "@tanstack/react-query";
import { Archive, ArchiveRestore, Tag, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { BulkAction, CaseFilter, DatasetDetail } from "../../../../shared/datasets/dataset.ts";
import { formatCount, plural } from "../../../../shared/format.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { toastFault } from "../../../ui/toasts.tsx";
import { TagsField, tagsIn } from "../tags-field.tsx";
import styles from "./case-table.module.css";
import { useBulkAction } from "./use-bulk-action.ts";
import type { Selection } from "./use-selection.ts";

interface SelectionBarProps {
  selection: Selection;
  /** How many cases match the filter. */
  total: number;
  show: CaseFilter["show"];
  tags: DatasetDetail["tags"];
}

export function SelectionBar({ selection, total, show, tags }: SelectionBarProps): ReactNode {
  const act = useBulkAction();
  const [added, setAdded] = useState<string>();
  const apply = (action: BulkAction): Promise<void> =>
    act({ ...action, ...selection.choice }).then(selection.clear);
  const { mutate, isPending } = useMutation({
    mutationFn: apply,
    onError: toastFault,
  });
  const cases = plural(selection.count, "case");
  return (
    <section aria-label="Selected cases" className={styles.selection}>
      <span>{cases}</span>
      {selection.count < total && (
        <Button variant="quiet" onClick={selection.selectAll}>
          Select all {formatCount(total)}
        </Button>
      )}
      {show === "archived" ? (
        <Button disabled={isPending} onClick={() => mutate({ action: "restore" })}>
          <ArchiveRestore /> Restore
        </Button>
      ) : (
        <>
          <Button disabled={isPending} onClick={() => setAdded("")}>
            <Tag /> Add tags
          </Button>
          <Menu trigger={<Button disabled={isPending || tags.length === 0}>Remove a tag</Button>}>
            {tags.map(({ name }) => (
              <MenuItem key={name} onSelect={() => mutate({ action: "untag", tags: [name] })}>
                {name}
              </MenuItem>
            ))}
          </Menu>
          <Button disabled={isPending} onClick={() => mutate({ action: "archive" })}>
            <Archive /> Archive
          </Button>
        </>
      )}
      <IconButton icon={X} label="Clear selection" onClick={selection.clear} />
      {added !== undefined && (
        <FormDialog
          title={`Tag ${cases}`}
          description="They keep the tags that they have."
          action="Add tags"
          onSubmit={() => apply({ action: "tag", tags: tagsIn(added) })}
          onClose={() => setAdded(undefined)}
        >
          <TagsField required known={tags} value={added} onChange={setAdded} />
        </FormDialog>
      )}
    </section>
  );
}

import { type ReactNode, useMemo, useState } from "react";
import type { DatasetDetail } from "../../../../shared/datasets/dataset.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { CheckboxField, TextArea } from "../../../ui/fields.tsx";
import layout from "../../../ui/layout.module.css";
import { ImportForm, useCloser } from "./import-dialog.tsx";
import { fileOfRows, headerFor, namesColumns } from "./pasted-rows.ts";

interface PasteDialogProps {
  dataset: DatasetDetail;
  /** Blank until something has been pasted. */
  text: string;
  onPaste: (text: string) => void;
  onClose: () => void;
}

function PastedRows({ dataset: { name, columns }, text, onClose }: PasteDialogProps): ReactNode {
  const [hasHeader, setHasHeader] = useState(() => namesColumns(text, columns));
  const file = useMemo(() => fileOfRows(text), [text]);
  const header = hasHeader ? undefined : headerFor(text, columns);
  return (
    <div className={layout.stack}>
      <CheckboxField checked={hasHeader} onChange={({ target }) => setHasHeader(target.checked)}>
        The first row names the columns
      </CheckboxField>
      <ImportForm
        key={String(hasHeader)}
        isPasted
        file={file}
        header={header}
        dataset={name}
        onClose={onClose}
      />
    </div>
  );
}

export function PasteDialog(props: PasteDialogProps): ReactNode {
  const { text, onPaste, onClose } = props;
  return (
    <Dialog
      wide
      title="Paste rows"
      description="Copy cells from a spreadsheet, with or without their header. Each row becomes a case."
      onClose={useCloser(onClose)}
    >
      {text.trim() ? (
        <PastedRows {...props} />
      ) : (
        <TextArea
          label="Rows"
          rows={8}
          placeholder="Paste here, with Ctrl+V or ⌘V"
          value=""
          // A phone's keyboard, or a drop, puts text in with no paste event. One typed letter is no row.
          onChange={({ target }) => /[\t\n]/.test(target.value.trim()) && onPaste(target.value)}
          onPaste={({ clipboardData }) => onPaste(clipboardData.getData("text/plain"))}
        />
      )}
    </Dialog>
  );
}

import { useIsMutating, useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { toast } from "sonner";
import { importUpload, type Upload, useImportPreview, useUpload } from "../../../api/imports.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { LoadingState, Notice } from "../../../ui/states.tsx";
import { useSettled } from "../../../ui/use-settled.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import { datasetPath } from "../paths.ts";
import styles from "./import.module.css";
import {
  describeOutcome,
  ImportProgressBar,
  PlanDetails,
  PlanSentence,
  PreviewTable,
  UploadProgressBar,
} from "./import-preview.tsx";
import { MappingFields, type ReadingChoices } from "./mapping-fields.tsx";

/** Longer than elsewhere, as each preview reads the whole file. */
const TYPING_PAUSE_MS = 400;
const IMPORTING = ["import"];

interface ImportFormProps {
  file: File;
  /** Without it, the user names the dataset. */
  dataset?: string;
  /** Rows from the clipboard, which have no encoding to choose. */
  isPasted?: boolean;
  /** The names of the columns, where the rows have none above them. */
  header?: string[];
  onClose: () => void;
}

export function ImportForm({ file, dataset: target, isPasted, header, onClose }: ImportFormProps): ReactNode {
  const project = useProject();
  const author = useReviewer();
  const navigate = useNavigate();
  const [name, setName] = useState(target ?? file.name.replace(/\.[^.]*$/, "").slice(0, 100));
  const dataset = useSettled(name.trim(), TYPING_PAUSE_MS);
  const [choices, setChoices] = useState<ReadingChoices>({});
  const [note, setNote] = useState("");
  const { upload, error: uploadError, sent } = useUpload(project, file);
  const {
    data: preview,
    error: previewError,
    isFetching,
  } = useImportPreview(upload, { ...choices, header, dataset });

  const importing = useMutation({
    mutationKey: IMPORTING,
    mutationFn: (chosen: Upload) =>
      importUpload(chosen, {
        ...choices,
        header,
        dataset,
        author,
        note: note || (isPasted ? "Pasted rows" : undefined),
      }),
    onSuccess: (outcome) =>
      toast(`${outcome.dataset} is at v${outcome.version}: ${describeOutcome(outcome)}.`),
  });

  const problem =
    (uploadError ?? previewError)?.message ?? (dataset ? !isFetching && preview?.error : "Name the dataset.");
  const plan = problem ? undefined : preview?.plan;
  const isBusy = isFetching || importing.isPending;
  const canImport = plan && plan.added + plan.changed > 0 && !isBusy && dataset === name.trim();

  function start(): void {
    if (!upload) return;
    importing.mutate(upload, {
      onSuccess(outcome) {
        onClose();
        if (!target) void navigate(datasetPath({ project, dataset: outcome.dataset }));
      },
    });
  }

  return (
    <div className={styles.form}>
      <fieldset aria-label="How to read it" className={styles.choices} disabled={importing.isPending}>
        {!target && !uploadError && (
          <TextField
            label="Dataset"
            maxLength={100}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
        {preview && (
          <MappingFields
            preview={preview}
            choices={choices}
            isText={!isPasted && !/\.xlsx$/i.test(file.name)}
            onChange={setChoices}
          />
        )}
      </fieldset>
      {problem && (
        <Notice tone={preview?.columns.length || preview?.sheets.length ? "warn" : "bad"}>{problem}</Notice>
      )}
      {importing.error && <Notice tone="bad">{importing.error.message}</Notice>}
      {preview ? <PreviewTable preview={preview} /> : !problem && <LoadingState rows={4} />}
      {plan && <PlanDetails plan={plan} />}
      <div className={styles.footer}>
        <div role="status">
          {upload ? (
            isBusy ? (
              <ImportProgressBar upload={upload} />
            ) : (
              plan && <PlanSentence plan={plan} />
            )
          ) : (
            !problem && <UploadProgressBar sent={sent} />
          )}
        </div>
        {plan && (
          <TextField
            label="Note"
            placeholder="Optional"
            maxLength={1000}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
        )}
        <Button disabled={importing.isPending} onClick={onClose}>
          Cancel
        </Button>
        <Button variant="primary" disabled={!canImport} onClick={start}>
          Import
        </Button>
      </div>
    </div>
  );
}

/** Closing discards the upload, so it waits for an import that is under way. */
export function useCloser(onClose: () => void): () => void {
  return useIsMutating({ mutationKey: IMPORTING }) > 0 ? () => {} : onClose;
}

export function ImportDialog(props: ImportFormProps): ReactNode {
  return (
    <Dialog
      wide
      title={`Import ${props.file.name}`}
      description="Each row becomes a case, with all its columns, or updates the case with the same id."
      onClose={useCloser(props.onClose)}
    >
      <ImportForm {...props} />
    </Dialog>
  );
}

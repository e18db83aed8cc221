import { useIsMutating, useMutation } from "@tanstack/react-query";
import { Paperclip, X } from "lucide-react";
import { type DragEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { refuseLargeAttachment } from "../../../shared/datasets/attachment-types.ts";
import { messageOf } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { uploadAttachment } from "../../api/attachments.ts";
import { useProject } from "../../paths.ts";
import { IconButton } from "../../ui/button.tsx";
import { CheckboxField } from "../../ui/fields.tsx";
import { FileButton } from "../../ui/file-button.tsx";
import { Notice } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { AttachmentName } from "./attachment-name.tsx";
import { AttachmentViewer } from "./attachment-viewer.tsx";
import styles from "./attachments-field.module.css";

const UPLOADING = ["attachments"];

/** A case that was saved meanwhile would lack the file. */
export function useIsAttaching(): boolean {
  return useIsMutating({ mutationKey: UPLOADING }) > 0;
}

interface AttachmentsFieldProps {
  value: Attachment[];
  onChange: (attachments: Attachment[]) => void;
}

/** A case's attachments. A file is uploaded as soon as it is chosen or dropped, and saved with the case. */
export function AttachmentsField({ value, onChange }: AttachmentsFieldProps): ReactNode {
  const project = useProject();

  const [viewed, setViewed] = useState<Attachment>();
  const [isTarget, setTarget] = useState(false);

  // The case may be edited while an upload is under way.
  const latest = useRef({ value, onChange });
  useLayoutEffect(() => {
    latest.current = { value, onChange };
  });

  const {
    mutate,
    isPending,
    data: refusals = [],
  } = useMutation({
    mutationKey: UPLOADING,
    mutationFn: async (files: File[]): Promise<string[]> => {
      const uploads = await Promise.allSettled(
        files.map(async (file) => {
          refuseLargeAttachment(file.name, file.size);
          return uploadAttachment(project, file);
        }),
      );
      const all = [...latest.current.value, ...uploads.flatMap((it) => ("value" in it ? it.value : []))];
      const isFirst = ({ hash, name }: Attachment, index: number): boolean =>
        all.findIndex((it) => it.hash === hash && it.name === name) === index;
      latest.current.onChange(all.filter(isFirst));
      return uploads.flatMap((it) => ("reason" in it ? messageOf(it.reason) : []));
    },
  });

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    // The page around may import what is dropped on it.
    event.stopPropagation();
    setTarget(event.type === "dragover");
    if (event.type === "drop") mutate([...event.dataTransfer.files]);
  }

  return (
    <fieldset
      className={styles.field}
      data-target={isTarget}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <legend>Attachments</legend>
      {value.length > 0 && (
        <ul className={styles.list}>
          {value.map((attachment, index) => (
            <li key={`${index} ${attachment.hash}`}>
              <button type="button" className={styles.open} onClick={() => setViewed(attachment)}>
                <AttachmentName attachment={attachment} />
              </button>
              <CheckboxField
                title="A model is given only the selected files. Other apps get all, with this mark."
                aria-label={`Selected: ${attachment.name}`}
                checked={attachment.selected}
                onChange={({ target }) =>
                  onChange(value.with(index, { ...attachment, selected: target.checked }))
                }
              >
                Selected
              </CheckboxField>
              <IconButton
                small
                icon={X}
                label={`Remove ${attachment.name}`}
                onClick={() => onChange(value.toSpliced(index, 1))}
              />
            </li>
          ))}
        </ul>
      )}
      <div className={styles.add}>
        <FileButton small multiple onFiles={mutate}>
          <Paperclip /> {isPending ? "Uploading…" : "Attach files"}
        </FileButton>
        <Faint>or drop images, PDFs or text here, up to {LIMITS.attachmentBytes / MB} MB each</Faint>
      </div>
      {refusals.map((message) => (
        <Notice key={message} tone="bad">
          {message}
        </Notice>
      ))}
      {viewed && <AttachmentViewer attachment={viewed} onClose={() => setViewed(undefined)} />}
    </fieldset>
  );
}

import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "sonner";
import { hasPages } from "../../../../shared/datasets/attachment-types.ts";
import type { CaseContent } from "../../../../shared/datasets/case.ts";
import type { CaseDetail, DatasetDetail } from "../../../../shared/datasets/dataset.ts";
import { Button } from "../../../ui/button.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Facts, Time } from "../../../ui/text.tsx";
import { UnsavedGuard } from "../../../ui/unsaved-guard.tsx";
import { AttachmentPreview } from "../../attachments/attachment-preview.tsx";
import { AttachmentsField, useIsAttaching } from "../../attachments/attachments-field.tsx";
import { TagsField } from "../tags-field.tsx";
import { readView } from "../use-case-view.ts";
import { ColumnFields } from "./column-fields.tsx";
import { ConflictNotice } from "./conflict.tsx";
import styles from "./editor.module.css";
import { withValueAt } from "./merge.ts";
import { StoryFields } from "./story-fields.tsx";
import { TwinNotice } from "./twin-notice.tsx";
import { useCaseEditor } from "./use-case-editor.ts";

const ORIGINS = {
  file: "The suite's file",
  import: "An import",
  browser: "Written here",
  promotion: "A promoted log",
};

export function History({ stored: { case: item, origin, lastChange } }: { stored: CaseDetail }): ReactNode {
  return (
    <Facts
      facts={[
        ["Id", <code key="id">{item.id}</code>],
        ["Origin", ORIGINS[origin]],
        [
          "Last change",
          <>
            v{lastChange.number}, <Time value={lastChange.createdAt} />
            {lastChange.author && ` by ${lastChange.author}`}
          </>,
        ],
      ]}
    />
  );
}

interface CaseFormProps {
  dataset: DatasetDetail;
  start: CaseContent;
  /** Absent for a new case. */
  stored?: CaseDetail;
  onClose: () => void;
}

export function CaseForm({ dataset, start, stored, onClose }: CaseFormProps): ReactNode {
  const { draft, setDraft, isChanged, conflict, save } = useCaseEditor(start, stored);
  const [note, setNote] = useState("");
  const isSaved = save.data === true;
  const picture = draft.attachments.find((it) => it.selected && hasPages(it));

  // As an effect, so that the guard is gone before the drawer closes.
  const finish = useEffectEvent(() => {
    toast(stored ? "Saved the case." : "Added the case.");
    onClose();
  });
  useEffect(() => {
    if (isSaved) finish();
  }, [isSaved]);

  // The fields rest during a save, which takes the focus from them.
  const focused = useRef<Element | null>(null);
  useEffect(() => {
    if (!save.isPending && focused.current instanceof HTMLElement)
      focused.current.focus({ preventScroll: true });
  }, [save.isPending]);

  const isBusy = useIsAttaching() || save.isPending;
  const canSave = !isBusy && (isChanged || !stored || stored.archived || conflict !== undefined);
  function submit(): void {
    focused.current = document.activeElement;
    save.mutate(note);
  }

  function saveByKey(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && canSave) submit();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key comes from the fields inside.
    <div className={styles.form} onKeyDown={saveByKey}>
      <div className={styles.fields} inert={save.isPending}>
        {conflict && (
          <ConflictNotice
            key={conflict.theirs.lastChange.number}
            conflict={conflict}
            onChoose={(path, value) => setDraft(withValueAt(draft, path, value))}
          />
        )}
        {stored?.archived && !conflict && !isSaved && (
          <Notice tone="warn">This case is archived. Saving it restores it.</Notice>
        )}
        {picture && <AttachmentPreview attachment={picture} />}
        <StoryFields isNew={!stored} draft={draft} onChange={setDraft} />
        <hr />
        <TagsField
          known={dataset.tags}
          value={draft.tags}
          onChange={(tags) => setDraft({ ...draft, tags })}
        />
        <AttachmentsField
          value={draft.attachments}
          onChange={(attachments) => setDraft({ ...draft, attachments })}
        />
        <ColumnFields
          known={dataset.columns}
          columns={draft.columns}
          onChange={(columns) => setDraft({ ...draft, columns })}
        />
        {stored && (
          <>
            <hr />
            <History stored={stored} />
          </>
        )}
      </div>
      <div className={styles.footer}>
        {save.error && <Notice tone="bad">{save.error.message}</Notice>}
        {!stored && save.isIdle && <TwinNotice dataset={dataset.name} draft={draft} />}
        <TextField
          label="Note"
          placeholder="Optional"
          maxLength={1000}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <Button variant="primary" disabled={!canSave} onClick={submit}>
          {stored ? "Save" : "Add the case"}
        </Button>
      </div>
      {isChanged && !isSaved && (
        <UnsavedGuard
          description="This case has changes that are not saved."
          editedAt={({ search }) => readView(search).open}
        />
      )}
    </div>
  );
}

import { ChevronLeft, ChevronRight, Copy, EyeOff } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { Link } from "react-router";
import type { CaseContent } from "../../../shared/case.ts";
import { messageOf } from "../../../shared/errors.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import type { MaskKind, PromotionPreview } from "../../../shared/promotion.ts";
import { type DatasetKey, useDatasets } from "../../api/datasets.ts";
import { usePromotionPreview } from "../../api/inbox.ts";
import { useProject } from "../../paths.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { LoadingState, Notice } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { AttachmentPreviews } from "../attachments/attachment-preview.tsx";
import { ColumnFields } from "../datasets/editor/column-fields.tsx";
import { caseOf, type Draft, draftOf } from "../datasets/editor/draft.ts";
import editor from "../datasets/editor/editor.module.css";
import { StoryFields } from "../datasets/editor/story-fields.tsx";
import { datasetPath } from "../datasets/paths.ts";
import styles from "./promotion.module.css";
import { RunPreview } from "./run-preview.tsx";
import { type PromotionDialogProps, usePromotion } from "./use-promotion.ts";
import { useSettled } from "./use-settled.ts";

const MASK_NAMES: Record<MaskKind, string> = {
  email: "email",
  phone: "phone number",
  card: "card number",
  key: "key",
};
const list = new Intl.ListFormat("en-GB");

function Masked({ masked }: Pick<PromotionPreview, "masked">): ReactNode {
  const kinds = Object.entries(masked).map(([kind, count]) => plural(count, MASK_NAMES[kind as MaskKind]));
  return (
    <p className={styles.finding}>
      <EyeOff />
      {kinds.length > 0 ? `Masked ${list.format(kinds)}.` : "Found nothing to mask."} Names and addresses are
      not looked for.
    </p>
  );
}

interface DuplicateProps {
  datasetKey: DatasetKey;
  preview: PromotionPreview;
  onAttach: ((caseId: string) => void) | undefined;
}

function Duplicate({
  datasetKey,
  preview: { caseId, duplicates, repeatsLog },
  onAttach,
}: DuplicateProps): ReactNode {
  const twin = caseId ?? duplicates[0];
  if (twin === undefined && repeatsLog === null) return null;
  const link = (
    <Link to={datasetPath(datasetKey, twin)} target="_blank">
      {caseId ? "its case" : "A case"}
    </Link>
  );
  return (
    <div role="note" className={styles.duplicate}>
      <Copy />
      {caseId && <p>This chat has {link} here already, which stays as it is.</p>}
      {!caseId && (twin ? <p>{link} here asks the same.</p> : <p>Another of these chats asks the same.</p>)}
      {!caseId && twin && onAttach && (
        <Button small onClick={() => onAttach(twin)}>
          Attach to it instead
        </Button>
      )}
    </div>
  );
}

interface Edit {
  draft: Draft;
  base: CaseContent;
}

function readEdit(edit: Edit | undefined): { case?: CaseContent; fault?: string } {
  try {
    return { case: edit && caseOf(edit.draft, edit.base) };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

interface CasePreviewProps extends DuplicateProps {
  edit: Edit | undefined;
  onEdit: (edit: Edit) => void;
}

/** The case to edit, and beside it what a run will make of it. */
function CasePreview({ datasetKey, preview: made, edit, onEdit, onAttach }: CasePreviewProps): ReactNode {
  const { logId } = made;
  const typed = readEdit(useSettled(edit));
  const edits = typed.case && [{ logId, case: typed.case }];
  const edited = usePromotionPreview(
    datasetKey,
    { logIds: [logId], edits },
    { enabled: edits !== undefined },
  );
  const preview = edited.data?.[0] ?? made;
  const fault = typed.fault ?? edited.error?.message;
  const { draft, base } = edit ?? { draft: draftOf(made.case), base: made.case };
  const change = (changed: Draft): void => onEdit({ draft: changed, base });
  return (
    <div className={styles.columns}>
      <section aria-label="The case" className={editor.form}>
        <div className={editor.turn}>
          <AttachmentPreviews attachments={draft.attachments} />
          <StoryFields isNew={false} draft={draft} onChange={change} />
          <ColumnFields
            known={[]}
            columns={draft.columns}
            onChange={(columns) => change({ ...draft, columns })}
          />
        </div>
      </section>
      <section aria-label="In a run" className={styles.run}>
        {fault && <Notice tone="bad">{fault}</Notice>}
        <Duplicate datasetKey={datasetKey} preview={preview} onAttach={onAttach} />
        {preview.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        <Masked masked={made.masked} />
        {preview.apps.map((app) => (
          <RunPreview key={app.app} preview={app} />
        ))}
        {preview.apps.length === 0 && (
          <Faint>Once a suite has run this dataset, its request and checks are shown here.</Faint>
        )}
      </section>
    </div>
  );
}

function Stepper({
  previews,
  index,
  onMove,
}: {
  previews: PromotionPreview[];
  index: number;
  onMove: (index: number) => void;
}): ReactNode {
  const repeats = previews.filter(
    ({ duplicates, repeatsLog }) => duplicates.length > 0 || repeatsLog !== null,
  ).length;
  const warned = previews.filter(({ warnings }) => warnings.length > 0).length;
  const notes = [
    repeats > 0 && plural(repeats, "duplicate"),
    warned > 0 && `${formatCount(warned)} with a warning`,
  ];
  const move = (by: number) => (): void => onMove((index + by + previews.length) % previews.length);
  return (
    <div className={styles.stepper}>
      <IconButton small icon={ChevronLeft} label="Previous case" onClick={move(-1)} />
      <span role="status">
        {index + 1} of {formatCount(previews.length)}
      </span>
      <IconButton small icon={ChevronRight} label="Next case" onClick={move(1)} />
      <Faint>{notes.filter(Boolean).join(" · ")}</Faint>
    </div>
  );
}

export function PromoteDialog(props: PromotionDialogProps): ReactNode {
  const { logIds, onClose } = props;
  const project = useProject();
  const { dataset, setDataset, send } = usePromotion(props);
  const key = { project, dataset: useSettled(dataset).trim() };
  const { data: previews, error } = usePromotionPreview(key, { logIds }, { enabled: key.dataset !== "" });
  const known = useDatasets(project).data?.filter(({ archived }) => !archived);
  const optionsId = useId();
  const [index, setIndex] = useState(0);
  const [edits, setEdits] = useState(new Map<string, Edit>());
  const shown = previews?.[index];
  const isOne = logIds.length === 1;
  const fault = send.error ?? error;

  function promote(): void {
    if (send.isPending) return;
    send.mutate(() => ({
      logIds,
      edits: [...edits].map(([logId, { draft, base }]) => ({ logId, case: caseOf(draft, base) })),
    }));
  }
  function promoteByKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    promote();
  }

  return (
    <Dialog
      wide
      title={isOne ? "Promote to a case" : `Promote ${plural(logIds.length, "chat")} to cases`}
      description="The correction is the expected answer, and the comment is a check. Edit anything before you add it."
      onClose={onClose}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the key comes from the fields inside. */}
      <div className={styles.body} onKeyDown={promoteByKey}>
        {previews && !isOne && <Stepper previews={previews} index={index} onMove={setIndex} />}
        {shown ? (
          <CasePreview
            key={shown.logId}
            datasetKey={key}
            preview={shown}
            edit={edits.get(shown.logId)}
            onEdit={(edit) => setEdits(new Map(edits).set(shown.logId, edit))}
            onAttach={isOne ? (caseId) => send.mutate(() => ({ logIds, caseId })) : undefined}
          />
        ) : (
          <div className={styles.columns}>{!error && <LoadingState />}</div>
        )}
        <div className={styles.footer}>
          {fault && <Notice tone="bad">{fault.message}</Notice>}
          <TextField
            label="Dataset"
            list={optionsId}
            maxLength={100}
            value={dataset}
            onChange={({ target }) => setDataset(target.value)}
          />
          <datalist id={optionsId}>
            {known?.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          <Faint>{known && !known.some(({ name }) => name === dataset.trim()) && "A new one"}</Faint>
          <Button autoFocus variant="primary" aria-keyshortcuts="Control+Enter" onClick={promote}>
            {isOne ? "Add the case" : `Add ${plural(logIds.length, "case")}`}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

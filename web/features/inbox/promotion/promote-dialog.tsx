import { ChevronLeft, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import type { PromotionPreview } from "../../../../shared/feedback/promotion.ts";
import { formatCount, plural } from "../../../../shared/format.ts";
import { useDatasets } from "../../../api/datasets.ts";
import { usePromotionPreview } from "../../../api/inbox.ts";
import { useProject } from "../../../paths.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { LoadingState, Notice } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { useSettled } from "../../../ui/use-settled.ts";
import { caseOf } from "../../datasets/editor/draft.ts";
import { CasePreview, type Edit } from "./case-preview.tsx";
import styles from "./promotion.module.css";
import { type PromotionDialogProps, usePromotion } from "./use-promotion.ts";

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
      description="Every later run asks this again, and checks that the complaint does not come back."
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

import { type KeyboardEvent, type ReactNode, useState } from "react";
import { plural } from "../../../../shared/format.ts";
import { useCases } from "../../../api/cases.ts";
import { useDatasets } from "../../../api/datasets.ts";
import { usePromotionPreview } from "../../../api/inbox.ts";
import { useProject } from "../../../paths.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { SelectField } from "../../../ui/select.tsx";
import { LoadingState, Notice } from "../../../ui/states.tsx";
import { Badge, Faint } from "../../../ui/text.tsx";
import { useSettled } from "../../../ui/use-settled.ts";
import styles from "./promotion.module.css";
import { type PromotionDialogProps, usePromotion } from "./use-promotion.ts";

const CASES_SHOWN = 8;

/** The arrows lead from the search field down the cases, and back. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, button")];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}

interface CasePickerProps {
  dataset: string;
  logIds: string[];
  onPick: (caseId: string) => void;
}

/** Before anything is typed, a case that asks the same comes first. */
function CasePicker({ dataset, logIds, onPick }: CasePickerProps): ReactNode {
  const key = { project: useProject(), dataset };
  const [typed, setTyped] = useState("");
  const q = useSettled(typed);
  const [twinId] = usePromotionPreview(key, { logIds: logIds.slice(0, 1) }).data?.[0]?.duplicates ?? [];
  const { data, error } = useCases(key, { q: q || undefined, show: "current" });
  const twin = useCases(key, { q: twinId, show: "current" }).data?.cases.find(({ id }) => id === twinId);
  const found = data?.cases ?? [];
  const cases = twin && !q ? [twin, ...found.filter(({ id }) => id !== twinId)] : found;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the field and the buttons inside.
    <div className={styles.picker} onKeyDown={moveFocus}>
      <TextField
        autoFocus
        label="Case"
        placeholder="Search cases"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {error && <Notice tone="bad">{error.message}</Notice>}
      {!data && !error && <LoadingState rows={3} />}
      {data && cases.length === 0 && <Faint>No case matches.</Faint>}
      <ul aria-label="Cases">
        {cases.slice(0, CASES_SHOWN).map(({ id, input, expected }) => (
          <li key={id}>
            <button type="button" onClick={() => onPick(id)}>
              <span>
                {input} {expected && <Faint>· expected {expected}</Faint>}
              </span>
              {id === twinId && <Badge>Asks the same</Badge>}
            </button>
          </li>
        ))}
      </ul>
      {data && data.total > CASES_SHOWN && (
        <Faint>Search to find the rest of the {plural(data.total, "case")}.</Faint>
      )}
    </div>
  );
}

export function AttachDialog(props: PromotionDialogProps): ReactNode {
  const { logIds, onClose } = props;
  const { data, error } = useDatasets(useProject());
  const { dataset, setDataset, send } = usePromotion(props);
  const names = data?.filter(({ archived, cases }) => !archived && cases > 0).map(({ name }) => name);
  if (names?.[0] !== undefined && !names.includes(dataset)) setDataset(names[0]);
  const fault = send.error ?? error;
  return (
    <Dialog
      title={`Attach ${logIds.length === 1 ? "this chat" : plural(logIds.length, "chat")} to a case`}
      description="For a complaint that a case covers already. The case stays as it is, and gains a story."
      onClose={onClose}
    >
      <div className={styles.picker}>
        {names?.length === 0 && (
          <Faint>This project has no case yet. Promote the chat to make the first.</Faint>
        )}
        {names && names.length > 1 && (
          <SelectField label="Dataset" value={dataset} onChange={({ target }) => setDataset(target.value)}>
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </SelectField>
        )}
        {names?.includes(dataset) && (
          <CasePicker
            dataset={dataset}
            logIds={logIds}
            onPick={(caseId) => send.isPending || send.mutate(() => ({ logIds, caseId }))}
          />
        )}
        {fault && <Notice tone="bad">{fault.message}</Notice>}
      </div>
    </Dialog>
  );
}

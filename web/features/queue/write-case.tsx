import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { CaseContent } from "../../../shared/datasets/case.ts";
import type { QueueRun } from "../../../shared/review/queue.ts";
import { addCase } from "../../api/cases.ts";
import { type GridQuery, gridPageOptions } from "../../api/grid.ts";
import { useQueuedLog } from "../../api/queue.ts";
import { runDetailOptions } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { SelectField } from "../../ui/select.tsx";
import { Notice } from "../../ui/states.tsx";
import { useAddress } from "../../ui/use-address.ts";
import { CaseDialog } from "../datasets/editor/case-dialog.tsx";
import { BLANK_CASE, draftOf, typed } from "../datasets/editor/draft.ts";
import { useReviewer } from "../review/reviewer.tsx";
import { columnsOf } from "./question.tsx";

/** What the run's app was given beside the input. A reviewer may not read the dataset, so an answer tells. */
function useGiven(runId: string): { names: string[]; hasAttachments: boolean } {
  const project = useProject();
  const query: GridQuery = {
    project,
    runIds: [runId],
    filter: "all",
    q: "",
    compare: undefined,
    by: undefined,
  };
  const { data: page } = useQuery(gridPageOptions(query, undefined));
  const row = page?.items[0];
  const { data: log } = useQueuedLog(project, row?.cells[0]?.results[0]?.logId);
  return {
    names: log ? columnsOf(log).map(([name]) => name) : [],
    hasAttachments: Boolean(row?.attachments?.length),
  };
}

interface WriteCaseDialogProps {
  runs: QueueRun[];
  newest: QueueRun;
  onClose: () => void;
}

function WriteCaseDialog({ runs, newest, onClose }: WriteCaseDialogProps): ReactNode {
  const project = useProject();
  const author = useReviewer();
  const [dataset, setDataset] = useState(newest.dataset);
  const datasets = [...new Set(runs.map((run) => run.dataset))];
  const runId = (runs.findLast((run) => run.dataset === dataset) ?? newest).id;
  const { names, hasAttachments } = useGiven(runId);
  const { data: run } = useQuery(runDetailOptions(project, runId));

  const base = { ...BLANK_CASE, columns: Object.fromEntries(names.map((name) => [name, ""])) };
  const [draft, setDraft] = useState(() => draftOf(BLANK_CASE));
  const columns = Object.fromEntries(names.map((name) => [name, draft.columns[name] ?? typed("")]));

  async function save(content: CaseContent): Promise<void> {
    if (!(await addCase({ project, dataset }, content, { author })))
      throw new Error(`${dataset} has this very case already.`);
    toast(`Added to ${dataset}. Its answer comes here after the next run.`);
  }

  return (
    <CaseDialog
      isNew
      dataset={dataset}
      runId={runId}
      lacksJudge={run?.canJudge === false}
      base={base}
      draft={{ ...draft, columns }}
      onChange={setDraft}
      onSave={save}
      onClose={onClose}
    >
      {datasets.length > 1 && (
        <SelectField label="Dataset" value={dataset} onChange={(event) => setDataset(event.target.value)}>
          {datasets.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
      )}
      {hasAttachments && (
        <Notice tone="warn">
          The other cases have files attached. An editor can add this one's under Datasets.
        </Notice>
      )}
    </CaseDialog>
  );
}

export function WriteCaseButton({ variant }: { variant?: "quiet" }): ReactNode {
  const { change } = useAddress();
  return (
    <Button variant={variant} onClick={() => change({ new: "case" })}>
      <Plus /> Write a case
    </Button>
  );
}

/** Adds a case to a dataset of these runs. It is opened by the address, so that it outlasts its button. */
export function WriteCase({ runs }: { runs: QueueRun[] }): ReactNode {
  const { text, change } = useAddress();
  const newest = runs.at(-1);
  const close = (): void => change({ new: undefined }, { replace: true });
  return text("new") && newest && <WriteCaseDialog runs={runs} newest={newest} onClose={close} />;
}

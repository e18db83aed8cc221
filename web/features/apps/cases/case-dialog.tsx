import { type ReactNode, Suspense, useState } from "react";
import { Link } from "react-router";
import { toast } from "sonner";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import type { CheckDefinition } from "../../../../shared/checks/check.ts";
import type { CaseContent } from "../../../../shared/datasets/case.ts";
import type { CaseDetail } from "../../../../shared/datasets/dataset.ts";
import { addCase, useCaseDetail } from "../../../api/cases.ts";
import type { DatasetKey } from "../../../api/datasets.ts";
import { useProject } from "../../../paths.ts";
import { Dialog, STAY_OPEN } from "../../../ui/dialog.tsx";
import { Hint } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import { CaseDialog } from "../../datasets/editor/case-dialog.tsx";
import { type Conflict, ConflictNotice } from "../../datasets/editor/conflict.tsx";
import { BLANK_CASE, type Draft, draftOf, turnDraftOf } from "../../datasets/editor/draft.ts";
import { withValueAt } from "../../datasets/editor/merge.ts";
import { saveOrMerge } from "../../datasets/editor/use-case-editor.ts";
import { datasetPath } from "../../datasets/paths.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import { useRemembered } from "../remembered.ts";

export function useCasesKey({ dataset, name }: AppDetail): DatasetKey {
  return { project: useProject(), dataset: dataset ?? name };
}

/** Whether a check of the app's judges each case by its `expected`, as in a new app or an AI Spec. */
export function judgesExpected({ suite }: AppDetail): boolean {
  const checks = (suite.checks ?? []) as CheckDefinition[];
  return checks.some(({ judge }) => /^\{\{\s*expected\s*\}\}$/.test(judge ?? ""));
}

interface FormProps {
  app: AppDetail;
  start: Draft;
  base: CaseContent;
  stored?: CaseDetail;
  onClose: () => void;
}

function CaseForm({ app, onClose, ...first }: FormProps): ReactNode {
  const key = useCasesKey(app);
  const author = useReviewer();
  // A case that is fetched again must not take the place of what is being typed.
  const [{ start, base, stored }] = useState(first);
  const [conflict, setConflict] = useState<Conflict>();
  // What was typed comes back when the same case is opened again, after Escape or a reload.
  const [typed, store] = useRemembered<Draft>(["case", app.name, app.createdAt, stored?.revision ?? start]);
  const draft = typed ?? start;

  async function add(content: CaseContent): Promise<void> {
    const isAdded = await addCase(key, content, { author });
    toast(isAdded ? "Added to the cases." : "The app has this very case already.");
    store.set(undefined);
  }

  async function save(seen: CaseDetail): Promise<typeof STAY_OPEN | undefined> {
    const merged = await saveOrMerge(key, seen, draft, { author });
    store.set(merged?.draft);
    setConflict(merged?.conflict);
    return merged && STAY_OPEN;
  }

  return (
    <CaseDialog
      dataset={key.dataset}
      isNew={!stored}
      judgesExpected={judgesExpected(app)}
      base={base}
      draft={draft}
      notice={
        conflict && (
          <ConflictNotice
            key={conflict.theirs.lastChange.number}
            conflict={conflict}
            onChoose={(path, value) => store.set(withValueAt(draft, path, value))}
          />
        )
      }
      onChange={(changed) => store.set(changed)}
      onSave={stored ? () => save(conflict?.theirs ?? stored) : add}
      onClose={onClose}
    >
      {stored && (
        <Hint>
          For tags, files and other checks,{" "}
          <Link className={layout.link} to={datasetPath(key, stored.case.id)}>
            open it in its dataset
          </Link>
          .
        </Hint>
      )}
    </CaseDialog>
  );
}

interface NewCaseProps {
  app: AppDetail;
  questions?: string[];
  columns?: Record<string, string>;
  onClose: () => void;
}

export function NewCaseDialog({ questions = [""], columns = {}, ...props }: NewCaseProps): ReactNode {
  const base = { ...BLANK_CASE, columns };
  const start = { ...draftOf(base), turns: questions.map((input) => turnDraftOf({ input })) };
  return (
    <Suspense>
      <CaseForm {...props} start={start} base={base} />
    </Suspense>
  );
}

export function EditCaseDialog({
  app,
  id,
  onClose,
}: {
  app: AppDetail;
  id: string;
  onClose: () => void;
}): ReactNode {
  const key = useCasesKey(app);
  const { data, error, isFetchedAfterMount } = useCaseDetail(key, id);
  if (!data || !isFetchedAfterMount)
    return (
      error && <Dialog title="This case could not be opened" description={error.message} onClose={onClose} />
    );
  return (
    <Suspense>
      <CaseForm app={app} start={draftOf(data.case)} base={data.case} stored={data} onClose={onClose} />
    </Suspense>
  );
}

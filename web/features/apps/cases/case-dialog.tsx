import { Plus, X } from "lucide-react";
import { type ReactNode, Suspense } from "react";
import { Link, Navigate } from "react-router";
import { toast } from "sonner";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import type { CaseContent } from "../../../../shared/datasets/case.ts";
import type { CaseDetail } from "../../../../shared/datasets/dataset.ts";
import { addCase, saveCase, useCaseDetail } from "../../../api/cases.ts";
import type { DatasetKey } from "../../../api/datasets.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog, FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Hint, LongField } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import { BLANK_CASE, LABELS } from "../../datasets/editor/draft.ts";
import { datasetPath } from "../../datasets/paths.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import { useRemembered } from "../remembered.ts";
import styles from "./cases.module.css";
import { caseOf, draftsOf, judgesExpected, type TurnDraft } from "./turns.ts";

export function useCasesKey({ dataset, name }: AppDetail): DatasetKey {
  return { project: useProject(), dataset: dataset ?? name };
}

const turnAsking = (question: string): TurnDraft => ({ question, should: "", base: { input: question } });

interface FormProps {
  app: AppDetail;
  start: TurnDraft[];
  base: CaseContent;
  stored?: CaseDetail;
  onClose: () => void;
}

function CaseForm({ app, start, base, stored, onClose }: FormProps): ReactNode {
  const key = useCasesKey(app);
  const author = useReviewer();
  // What was typed comes back when the same case is opened again, after Escape or a reload.
  const [typed, store] = useRemembered<{ turns: TurnDraft[]; columns: CaseContent["columns"] }>([
    "case",
    app.name,
    app.createdAt,
    stored?.revision ?? [start.map(({ question }) => question), base.columns],
  ]);
  const { turns, columns } = typed ?? { turns: start, columns: base.columns };
  const setTurns = (next: TurnDraft[]): void => store.set({ turns: next, columns });

  async function save(): Promise<void> {
    if (turns.some(({ question }) => !question.trim())) throw new Error("Each turn needs a question.");
    const content = caseOf(turns, { ...base, columns }, judgesExpected(app));
    if (stored) await saveCase(key, stored, content, { author });
    else
      toast(
        (await addCase(key, content, { author }))
          ? "Added to the cases."
          : "The app has this very case already.",
      );
    store.set(undefined);
  }

  return (
    <FormDialog
      title={stored ? "Edit case" : "New case"}
      description="In a run, a model reads the app's answer and judges whether it does what you write here."
      action={stored ? "Save" : "Add the case"}
      onSubmit={save}
      onClose={onClose}
    >
      {turns.map((turn, index) => (
        <fieldset key={index} aria-label={`Turn ${index + 1}`} className={styles.turn}>
          <LongField
            label={index === 0 ? "Question" : "Then the user asks"}
            rows={1}
            required
            autoFocus={index === turns.length - 1 && turn.question === ""}
            placeholder={index === 0 ? "Can I return a bike after 40 days?" : undefined}
            value={turn.question}
            onChange={({ target }) => setTurns(turns.with(index, { ...turn, question: target.value }))}
          />
          <LongField
            label={LABELS.behaviour}
            rows={index === turns.length - 1 ? 2 : 1}
            autoFocus={index === turns.length - 1 && turn.question !== ""}
            placeholder={
              index === turns.length - 1 ? "Says no politely, and mentions the 30-day limit." : "Optional"
            }
            value={turn.should}
            onChange={({ target }) => setTurns(turns.with(index, { ...turn, should: target.value }))}
          />
          {turns.length > 1 && (
            <Button
              small
              variant="quiet"
              className={styles.remove}
              onClick={() => setTurns(turns.toSpliced(index, 1))}
            >
              <X /> Remove turn
            </Button>
          )}
        </fieldset>
      ))}
      <div>
        <Button small onClick={() => setTurns([...turns, turnAsking("")])}>
          <Plus /> Add a follow-up
        </Button>
      </div>
      {Object.entries(columns).map(
        ([name, value]) =>
          typeof value === "string" &&
          !value.includes("\n") && (
            <TextField
              key={name}
              label={name}
              value={value}
              onChange={({ target }) => store.set({ turns, columns: { ...columns, [name]: target.value } })}
            />
          ),
      )}
      {stored && (
        <Hint>
          For exact answers, tags, files and other checks,{" "}
          <Link className={layout.link} to={datasetPath(key, stored.case.id)}>
            open it in its dataset
          </Link>
          .
        </Hint>
      )}
    </FormDialog>
  );
}

interface NewCaseProps {
  app: AppDetail;
  questions?: string[];
  columns?: Record<string, string>;
  onClose: () => void;
}

export function NewCaseDialog({ questions = [""], columns = {}, ...props }: NewCaseProps): ReactNode {
  return (
    <Suspense>
      <CaseForm {...props} start={questions.map(turnAsking)} base={{ ...BLANK_CASE, columns }} />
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
  const start = draftsOf(data.case, judgesExpected(app));
  if (!start) return <Navigate replace to={datasetPath(key, id)} />;
  return (
    <Suspense>
      <CaseForm app={app} start={start} base={data.case} stored={data} onClose={onClose} />
    </Suspense>
  );
}

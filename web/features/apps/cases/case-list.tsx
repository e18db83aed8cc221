import { useMutation } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import type { CasePreview } from "../../../../shared/datasets/dataset.ts";
import { plural } from "../../../../shared/format.ts";
import { changeCases, useCases } from "../../../api/cases.ts";
import { useDatasets } from "../../../api/datasets.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { Hint } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import { Pending, ShowMore } from "../../../ui/states.tsx";
import { offerUndo, toastFault } from "../../../ui/toasts.tsx";
import { datasetPath } from "../../datasets/paths.ts";
import { useReviewer } from "../../review/reviewer.tsx";
import apps from "../apps.module.css";
import { Kept, type SectionProps } from "../editor/parts.tsx";
import { useViewParam } from "../paths.ts";
import { variablesIn } from "../variables.ts";
import { EditCaseDialog, judgesExpected, NewCaseDialog, useCasesKey } from "./case-dialog.tsx";
import styles from "./cases.module.css";

function describeCase({ turns, expected, checks }: CasePreview): string {
  const parts = [turns > 1 && plural(turns, "turn"), expected, checks > 0 && plural(checks, "check")];
  return parts.filter(Boolean).join(" · ") || "No expected answer";
}

function Rows({ app, onOpen }: { app: AppDetail; onOpen: (id: string) => void }): ReactNode {
  const key = useCasesKey(app);
  const author = useReviewer();
  const { data, error, refetch, ...pages } = useCases(key, { show: "current" });
  const change = useMutation({
    mutationFn: ({ id, action }: { id: string; action: "archive" | "restore" }) =>
      changeCases(key, { ids: [id], action, author }),
    onSuccess(_, { id, action }) {
      if (action === "archive")
        offerUndo("Removed the case.", () => change.mutate({ id, action: "restore" }));
    },
    onError: toastFault,
  });
  if (!data) return <Pending error={error} onRetry={refetch} rows={3} />;
  return (
    <>
      <ul aria-label="Cases" className={styles.list}>
        {data.cases.map((item) => (
          <li key={item.id}>
            <button type="button" dir="auto" onClick={() => onOpen(item.id)}>
              <span>{item.input || Object.values(item.columns).join(" · ")}</span>
              <small>{describeCase(item)}</small>
            </button>
            <IconButton
              small
              icon={Trash2}
              label="Remove case"
              onClick={() => change.mutate({ id: item.id, action: "archive" })}
            />
          </li>
        ))}
      </ul>
      <ShowMore list={pages} />
      <Hint>
        They are saved at once, in the dataset{" "}
        <Link className={layout.link} to={datasetPath(key)}>
          {key.dataset}
        </Link>
        , where you can also import a spreadsheet of them.
      </Hint>
    </>
  );
}

export function CaseList({ app, draft: { definition } }: SectionProps): ReactNode {
  const key = useCasesKey(app);
  const [openId, open] = useViewParam("case");
  const [isAdding, setAdding] = useState(false);
  const count = useDatasets(key.project).data?.find(({ name }) => name === key.dataset)?.cases;
  const names = variablesIn([definition], app.inputName);
  const isPlain = judgesExpected(app) && (app.suite.checks as unknown[]).length === 1;
  return (
    <>
      <p className={apps.soft}>
        A case is an input, such as a question, and what a good answer should do. Run them after each change,
        to see whether the app got better or worse.
      </p>
      <div>
        <Button onClick={() => setAdding(true)}>
          <Plus /> Write a case
        </Button>
      </div>
      {Boolean(count) && <Rows app={app} onOpen={open} />}
      <Kept value={app.suite} shown={isPlain ? ["checks"] : []} />
      {isAdding && (
        <NewCaseDialog
          app={app}
          columns={Object.fromEntries(names.map((name) => [name, ""]))}
          onClose={() => setAdding(false)}
        />
      )}
      {openId && <EditCaseDialog key={openId} app={app} id={openId} onClose={() => open()} />}
    </>
  );
}

import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type ReactNode, Suspense, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { Link } from "react-router";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import { isSame } from "../../../../shared/values.ts";
import { useDatasets } from "../../../api/datasets.ts";
import { Button } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import layout from "../../../ui/layout.module.css";
import { Segments } from "../../../ui/segments.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { AppFrame } from "../app-frame.tsx";
import { CaseList } from "../cases/case-list.tsx";
import { RunDialog } from "../cases/run-dialog.tsx";
import { RunProgress } from "../cases/run-progress.tsx";
import { Chat } from "../chat/chat.tsx";
import { ExportButton } from "../export-button.tsx";
import { appPath, useAppKey, useViewParam } from "../paths.ts";
import { type ModelApp, useDraft } from "../use-draft.ts";
import { AppDiff } from "../versions/app-diff.tsx";
import { ApiList } from "./apis.tsx";
import styles from "./editor.module.css";
import { Instructions } from "./instructions.tsx";
import { KnowledgeList } from "./knowledge.tsx";

const SECTIONS = { instructions: Instructions, knowledge: KnowledgeList, apis: ApiList, cases: CaseList };
type Section = keyof typeof SECTIONS;

export function Editor({ app }: { app: AppDetail }): ReactNode {
  const key = useAppKey();
  const draft = useDraft(app);
  const [chosen, choose] = useViewParam("show");
  const [dialog, setDialog] = useState<"run" | "discard">();
  const cases = useDatasets(key.project).data?.find(({ name }) => name === app.dataset)?.cases;
  const save = useMutation<number, Error, ModelApp>({ mutationFn: draft.save });
  const saveNow = (): void => save.mutate(draft.definition);
  // A refusal was of the draft as it then stood, and the next edit may be its remedy.
  const refusal = draft.isUnsaved && isSame(save.variables, draft.definition) && save.error;
  useHotkeys("mod+s", saveNow, { enableOnFormTags: true, preventDefault: true }, [saveNow]);
  const section = (chosen && Object.hasOwn(SECTIONS, chosen) ? chosen : "instructions") as Section;
  const Fields = SECTIONS[section];

  const actions = (
    <>
      <span role="status">
        <Faint>{draft.isUnsaved ? "Draft, kept in this browser" : `Saved as v${app.version}`}</Faint>
      </span>
      {draft.isEdited && (
        <Button variant="quiet" onClick={() => setDialog("discard")}>
          Discard
        </Button>
      )}
      <ExportButton before={draft.save} />
      <Button onClick={() => setDialog("run")}>
        <Play /> Run cases
      </Button>
      <Button variant="primary" disabled={!draft.isUnsaved || save.isPending} onClick={saveNow}>
        {save.isPending ? "Saving…" : "Save version"}
      </Button>
    </>
  );
  return (
    <AppFrame app={app} part="edit" actions={actions}>
      <RunProgress isEditing={draft.isEdited} />
      <div className={styles.panes}>
        <section aria-label="Settings" className={styles.settings}>
          <div className={styles.tabs}>
            <Segments<Section>
              label="Settings"
              value={section}
              options={[
                { value: "instructions", label: "Instructions" },
                { value: "knowledge", label: "Knowledge", count: draft.definition.knowledge?.length },
                { value: "apis", label: "APIs", count: draft.definition.apis?.length },
                { value: "cases", label: "Cases", count: cases || undefined },
              ]}
              onChange={(value) => choose(value === "instructions" ? undefined : value)}
            />
          </div>
          {refusal && (
            <div className={styles.alert}>
              <Notice tone="bad">It was not saved. {refusal.message}</Notice>
            </div>
          )}
          <div key={section} className={styles.fields}>
            {draft.isBehind && (
              <Notice tone="warn">
                The app has changed since you began this draft, and saving would leave those changes out.{" "}
                <Link className={layout.link} to={appPath(key, "versions")}>
                  See what changed
                </Link>
              </Notice>
            )}
            <Fields app={app} draft={draft} />
          </div>
        </section>
        <Suspense>
          <Chat app={app} draft={draft} />
        </Suspense>
      </div>
      {dialog === "run" && <RunDialog app={app} draft={draft} onClose={() => setDialog(undefined)} />}
      {dialog === "discard" && (
        <FormDialog
          title="Discard your changes?"
          description="These edits will be gone. The cases stay as they are."
          action="Discard"
          danger
          wide
          onSubmit={async () => draft.discard()}
          onClose={() => setDialog(undefined)}
        >
          <AppDiff before={app.definition} after={draft.definition} />
        </FormDialog>
      )}
    </AppFrame>
  );
}

import { useMutation } from "@tanstack/react-query";
import { MessagesSquare, Plus, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import { toast } from "sonner";
import type { AppImport } from "../../../shared/apps/app-editor.ts";
import { plural } from "../../../shared/format.ts";
import { createApp, importSuite } from "../../api/apps.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { FileButton } from "../../ui/file-button.tsx";
import layout from "../../ui/layout.module.css";
import { DocumentTitle } from "../../ui/page.tsx";
import { EmptyState, Notice } from "../../ui/states.tsx";
import { mayIn, useSession } from "../access/session.tsx";
import { useReviewer } from "../review/reviewer.tsx";
import styles from "./apps.module.css";
import { appPath } from "./paths.ts";
import { plainFault } from "./plain-fault.ts";
import { textIn } from "./text-in.ts";

function describeImport({ apps, datasets }: AppImport): string {
  const names = apps.map(({ name, version }) => (version ? `${name} v${version}` : name)).join(", ");
  const counts = datasets.map(
    ({ name, cases: { added, changed, unchanged, others } }) =>
      `${plural(added + changed + unchanged + others, "case")} in the dataset ${name}`,
  );
  const changed = datasets.reduce((sum, { cases }) => sum + cases.changed, 0);
  const changes = changed > 0 ? ` The file changed ${plural(changed, "case")} that it had.` : "";
  return `Imported ${names}, with ${counts.join(", and ")}.${changes}`;
}

export interface Starts {
  buttons: ReactNode;
  /** Keep this mounted when the first app takes the place of the empty screen. */
  dialogs: ReactNode;
}

/** The two ways to a new app. Either makes the project, if there is none yet. */
export function useStarts(project: string): Starts {
  const navigate = useNavigate();
  const author = useReviewer();
  const [isNaming, setNaming] = useState(false);
  const pathOf = (app = ""): string => appPath({ project, app });
  const upload = useMutation({
    mutationFn: async (file: File) =>
      importSuite(project, { name: file.name, text: await textIn(file), author }),
    onSuccess(imported) {
      if (imported.notes.length > 0 || imported.apps.some(({ error }) => error)) return;
      toast(describeImport(imported));
      return navigate(pathOf(imported.apps[0]?.name));
    },
  });

  async function create(form: FormData): Promise<void> {
    await navigate(pathOf((await createApp(project, String(form.get("name")))).name));
  }

  const buttons = mayIn(useSession(), project, "write") && (
    <>
      <FileButton
        accept=".yaml,.yml,.json"
        disabled={upload.isPending}
        onFiles={([file]) => file && upload.mutate(file)}
      >
        <Upload /> {upload.isPending ? "Importing…" : "Import a file"}
      </FileButton>
      <Button variant="primary" onClick={() => setNaming(true)}>
        <Plus /> New app
      </Button>
    </>
  );
  const dialogs = (
    <>
      {isNaming && (
        <FormDialog
          title="New app"
          description="Next, you tell it what to do and try it in a chat."
          action="Create"
          onSubmit={create}
          onClose={() => setNaming(false)}
        >
          <TextField label="Name" name="name" placeholder="refund-helper" required maxLength={100} />
        </FormDialog>
      )}
      {upload.error && (
        <Dialog title="The file was not imported" description="Nothing has changed." onClose={upload.reset}>
          <Notice tone="bad">{upload.error.message}</Notice>
        </Dialog>
      )}
      {upload.data && (
        <Dialog title="A few things to know" description={describeImport(upload.data)} onClose={upload.reset}>
          <div className={layout.stack}>
            {upload.data.apps.map(
              ({ name, error }) =>
                error && (
                  <Notice key={name} tone="warn">
                    <strong>{name} needs a change before it can answer here.</strong> {plainFault(error)}
                  </Notice>
                ),
            )}
            {upload.data.notes.map((note) => (
              <p key={note} className={layout.caption}>
                {note}
              </p>
            ))}
            <Button variant="primary" asChild>
              <Link to={pathOf(upload.data.apps[0]?.name)}>Open {upload.data.apps[0]?.name}</Link>
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
  return { buttons, dialogs };
}

export function NoApps({ children }: { children: ReactNode }): ReactNode {
  if (!children)
    return (
      <EmptyState
        icon={MessagesSquare}
        title="No apps yet"
        description="An app appears here once an editor makes one, or runs a suite."
      />
    );
  return (
    <EmptyState
      icon={MessagesSquare}
      title="No apps yet"
      description="Tell a model what to do, give it your documents, and try it in a chat. It takes no code. You can also import a suite or an AI Spec."
    >
      <DocumentTitle>Apps</DocumentTitle>
      <div className={styles.centred}>{children}</div>
    </EmptyState>
  );
}

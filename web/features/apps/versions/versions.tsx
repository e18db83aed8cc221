import { Pencil, Rocket } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import type { AppDetail, AppVersionSummary } from "../../../../shared/apps/app-editor.ts";
import { useDefinition } from "../../../api/apps.ts";
import { Button } from "../../../ui/button.tsx";
import { CodeBlock } from "../../../ui/code.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import layout from "../../../ui/layout.module.css";
import { SelectField } from "../../../ui/select.tsx";
import { ErrorState, LoadingState } from "../../../ui/states.tsx";
import { Time } from "../../../ui/text.tsx";
import { VersionBrowser, VersionOptions, versionNumbers } from "../../../ui/versions.tsx";
import { May } from "../../access/session.tsx";
import apps from "../apps.module.css";
import { Fold } from "../editor/parts.tsx";
import { ExportButton } from "../export-button.tsx";
import { appPath, useAppKey, useViewParam } from "../paths.ts";
import { ReleaseDialog } from "../release/release-dialog.tsx";
import { useDraft } from "../use-draft.ts";
import { AppDiff } from "./app-diff.tsx";
import { describeStanding, Labels, Standing } from "./standing.tsx";
import styles from "./versions.module.css";

interface Props {
  app: AppDetail;
  versions: AppVersionSummary[];
}

function VersionView({ app, versions, number }: Props & { number: number }): ReactNode {
  const key = useAppKey();
  const navigate = useNavigate();
  const draft = useDraft(app);
  const [dialog, setDialog] = useState<"release" | "replace">();
  const [param, setAgainst] = useViewParam("against");
  const others = versionNumbers(app.versions).filter((one) => one !== number);
  const against = others.find((one) => one === Number(param)) ?? (number > 1 ? number - 1 : undefined);
  const after = useDefinition(key, number);
  const before = useDefinition(key, against);
  const version = versions.find((one) => one.number === number);
  const failed = [after, before].find(({ error }) => error);

  async function edit(): Promise<void> {
    if (number === app.version) draft.discard();
    else if (after.data) draft.replace(after.data);
    await navigate(appPath(key));
  }

  return (
    <section aria-label={`v${number}`} className={layout.stack}>
      <div className={layout.row}>
        <h2>v{number}</h2>
        <Labels app={app} number={number} />
        <div className={apps.actions}>
          {app.kind === "model" && after.data && "model" in after.data && (
            <May to="write">
              <Button onClick={() => (draft.isEdited ? setDialog("replace") : edit())}>
                <Pencil /> Edit from here
              </Button>
            </May>
          )}
          {app.kind === "model" && <ExportButton version={number} />}
          <May to="write">
            <Button variant="primary" onClick={() => setDialog("release")}>
              <Rocket /> Release
            </Button>
          </May>
        </div>
      </div>
      {version && <Standing version={version} />}
      {others.length > 0 && (
        <div className={styles.against}>
          <SelectField
            label="Changes from"
            value={against ?? ""}
            onChange={({ target }) => setAgainst(target.value || undefined)}
          >
            {number === 1 && <option value="">Nothing</option>}
            <VersionOptions numbers={others} />
          </SelectField>
        </div>
      )}
      {failed?.error ? (
        <ErrorState error={failed.error} onRetry={failed.refetch} />
      ) : !after.data || (against && !before.data) ? (
        <LoadingState rows={3} />
      ) : (
        <>
          <AppDiff before={before.data ?? {}} after={after.data} />
          <Fold title="Whole definition">
            <CodeBlock label="Definition" value={after.data} />
          </Fold>
        </>
      )}
      {dialog === "release" && (
        <ReleaseDialog
          app={app}
          versions={versions}
          start={{ version: number }}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "replace" && (
        <FormDialog
          title={`Replace your draft with v${number}?`}
          description="The changes that you have not saved will be gone."
          action="Replace"
          danger
          onSubmit={edit}
          onClose={() => setDialog(undefined)}
        />
      )}
    </section>
  );
}

export function Versions({ app, versions, more }: Props & { more: ReactNode }): ReactNode {
  const wanted = Number(useViewParam("version")[0]);
  const shown =
    Number.isInteger(wanted) && wanted >= 1 && wanted <= app.versions
      ? wanted
      : (app.version ?? app.versions);
  const entries = versions.map((version) => ({
    number: version.number,
    to: `?version=${version.number}`,
    title: (
      <>
        <Time value={version.createdAt} /> <Labels app={app} number={version.number} />
      </>
    ),
    detail: describeStanding(version),
  }));
  return (
    <VersionBrowser versions={entries} shown={shown} more={more}>
      <VersionView app={app} versions={versions} number={shown} />
    </VersionBrowser>
  );
}

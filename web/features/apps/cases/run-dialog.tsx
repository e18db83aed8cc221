import { type ReactNode, useState } from "react";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import { plural } from "../../../../shared/format.ts";
import type { Run } from "../../../../shared/runs/run.ts";
import type { ServerRunRequest } from "../../../../shared/runs/server-run.ts";
import { useDatasets } from "../../../api/datasets.ts";
import { startRun, useRuns } from "../../../api/runs.ts";
import { useProject } from "../../../paths.ts";
import { Dialog, FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Hint, Hinted } from "../../../ui/hinted.tsx";
import { SelectField } from "../../../ui/select.tsx";
import { VersionOptions, versionNumbers } from "../../../ui/versions.tsx";
import { Fold } from "../editor/parts.tsx";
import { useViewParam } from "../paths.ts";
import type { Draft } from "../use-draft.ts";

type Scoring = Omit<ServerRunRequest, "app" | "dataset">;

function scoringOf({ suite, checksFrom }: AppDetail): Scoring {
  if (checksFrom) return { checksFrom };
  const { checks = [], judge, repeats, timeout, retries, concurrency } = suite as Scoring;
  return { checks, judge, repeats, timeout, retries, concurrency };
}

interface RunDialogProps {
  app: AppDetail;
  draft: Draft;
  onClose: () => void;
}

export function RunDialog({ app, draft, onClose }: RunDialogProps): ReactNode {
  const project = useProject();
  const [, follow] = useViewParam("runs");
  const datasets = useDatasets(project).data?.filter(({ cases, archived }) => cases > 0 && !archived);
  const [chosen, choose] = useState<string>();
  const dataset = chosen ?? (datasets?.find(({ name }) => name === app.dataset) ?? datasets?.[0])?.name;
  const earlier = useRuns(project, dataset).data?.[0];
  const borrowed = dataset !== app.dataset ? earlier : undefined;
  const scoring = borrowed ? { checksFrom: borrowed.id } : scoringOf(app);
  if (!datasets) return null;
  if (!dataset) {
    const description = "Add one under Cases, or ask something in the chat and choose Save as a case.";
    return <Dialog title="There are no cases yet" description={description} onClose={onClose} />;
  }

  async function start(form: FormData): Promise<void> {
    const model = String(form.get("judge")).trim();
    const { provider } = draft.definition;
    const judge = model
      ? { ...(scoring.judge?.model ? {} : { provider }), ...scoring.judge, model }
      : scoring.judge;
    const versions = new Set([Number(form.get("beside")), await draft.save()].filter(Boolean));
    const runs: Run[] = [];
    try {
      for (const version of versions) {
        const request = { ...scoring, judge, app: `${app.name}@${version}`, dataset: dataset as string };
        runs.push(await startRun(project, { ...request, batchId: runs[0]?.batchId }));
      }
    } finally {
      if (runs.length > 0) follow(runs.map(({ id }) => id).join());
    }
  }

  const others = versionNumbers(app.versions).filter((number) => draft.isUnsaved || number !== app.version);
  return (
    <FormDialog
      title="Run cases"
      description={`${draft.isUnsaved ? "Your draft is saved as a version, which" : `v${app.version}`} answers every case. You then see the answers and their verdicts.`}
      action="Run"
      onSubmit={start}
      onClose={onClose}
    >
      <SelectField label="Dataset" value={dataset} onChange={({ target }) => choose(target.value)}>
        {datasets.map(({ name, cases }) => (
          <option key={name} value={name}>
            {name} ({plural(cases, "case")})
          </option>
        ))}
      </SelectField>
      {borrowed && <Hint>They are scored as in run {borrowed.number}, the latest over this dataset.</Hint>}
      {others.length > 0 && (
        <SelectField label="Compare with" name="beside">
          <option value="">Nothing</option>
          <VersionOptions numbers={others} />
        </SelectField>
      )}
      <Fold title="More settings">
        <Hinted hint="For this run only. A larger model judges more reliably than a small one.">
          <TextField
            label="Model that judges"
            name="judge"
            placeholder={scoring.judge?.model ?? (scoring.checksFrom ? "As before" : draft.definition.model)}
          />
        </Hinted>
      </Fold>
    </FormDialog>
  );
}

import { Equal, History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { toast } from "sonner";
import { restoreVersion, useDiff } from "../../../api/datasets.ts";
import { Button } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import layout from "../../../ui/layout.module.css";
import { SelectField } from "../../../ui/select.tsx";
import { EmptyState, Pending, ShowMore } from "../../../ui/states.tsx";
import { VersionOptions, versionNumbers } from "../../../ui/versions.tsx";
import { May } from "../../access/session.tsx";
import { useReviewer } from "../../review/reviewer.tsx";
import { ChangeList, describeCounts } from "../change-list.tsx";
import { datasetPath, useDatasetKey, versionsPath } from "../paths.ts";
import styles from "./versions.module.css";

interface Versions {
  from: number;
  to: number;
  newest: number;
}

function nameOf(version: number): string {
  return version === 0 ? "the start" : `v${version}`;
}

function RestoreDialog({
  version,
  newest,
  onClose,
}: {
  version: number;
  newest: number;
  onClose: () => void;
}): ReactNode {
  const key = useDatasetKey();
  const author = useReviewer();
  const navigate = useNavigate();
  const counts = useDiff(key, { from: newest, to: version }).data?.counts;

  async function restore(form: FormData): Promise<void> {
    const restored = await restoreVersion(key, version, { author, note: String(form.get("note")) });
    toast(
      restored.version === newest
        ? `The cases are those of v${version} already.`
        : `Restored v${version} as v${restored.version}.`,
    );
    await navigate(versionsPath(key));
  }

  return (
    <FormDialog
      title={`Restore v${version}?`}
      description={`This makes a new version with the cases of v${version}${counts ? `: ${describeCounts(counts) || "nothing changes"}` : ""}. Every version stays in the history.`}
      action="Restore"
      onSubmit={restore}
      onClose={onClose}
    >
      <TextField label="Note" name="note" placeholder={`Restored v${version}`} maxLength={1000} />
    </FormDialog>
  );
}

function Differences({ from, to }: Omit<Versions, "newest">): ReactNode {
  const key = useDatasetKey();
  const { data, error, refetch, ...pages } = useDiff(key, { from, to });
  if (!data) return <Pending error={error} onRetry={refetch} />;
  if (data.changes.length === 0)
    return (
      <EmptyState icon={Equal} title="No differences" description="These two versions hold the same cases." />
    );
  return (
    <>
      <h2 className={styles.conclusion}>
        From {nameOf(from)} to {nameOf(to)}: {describeCounts(data.counts)}
      </h2>
      <ChangeList changes={data.changes} pathOf={(id) => datasetPath(key, id)} />
      <ShowMore list={pages}>Show more changes</ShowMore>
    </>
  );
}

export function VersionDiff({ from, to, newest }: Versions): ReactNode {
  const navigate = useNavigate();
  const [restoring, setRestoring] = useState<number>();
  const options = <VersionOptions numbers={versionNumbers(newest)} />;
  return (
    <section aria-label="Differences" className={layout.stack}>
      <div className={styles.controls}>
        <SelectField
          label="From"
          value={from}
          onChange={({ target }) => navigate(`?from=${target.value}&to=${to}`)}
        >
          {options}
          <option value={0}>Start</option>
        </SelectField>
        <SelectField
          label="To"
          value={to}
          onChange={({ target }) => navigate(`?from=${from}&to=${target.value}`)}
        >
          {options}
        </SelectField>
        {to !== newest && (
          <May to="write">
            <Button onClick={() => setRestoring(to)}>
              <History /> Restore v{to}
            </Button>
          </May>
        )}
      </div>
      <Differences from={from} to={to} />
      {restoring && (
        <RestoreDialog version={restoring} newest={newest} onClose={() => setRestoring(undefined)} />
      )}
    </section>
  );
}

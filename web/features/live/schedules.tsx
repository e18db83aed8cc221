import { Ellipsis, Play, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { RunSchedule } from "../../../shared/live/live.ts";
import { useDatasets } from "../../api/datasets.ts";
import { addSchedule, removeSchedule, runScheduleNow } from "../../api/live.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import layout from "../../ui/layout.module.css";
import { Menu, MenuItem } from "../../ui/menu.tsx";
import { SelectField } from "../../ui/select.tsx";
import { Notice } from "../../ui/states.tsx";
import { Badge, Faint } from "../../ui/text.tsx";
import { toastFault } from "../../ui/toasts.tsx";
import { May } from "../access/session.tsx";
import styles from "./live.module.css";
import { Section } from "./section.tsx";

const MOMENT = {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  hourCycle: "h23",
  timeZoneName: "short",
} as const;

function ScheduleRow({ schedule }: { schedule: RunSchedule }): ReactNode {
  const project = useProject();
  const { id, app, dataset, when, nextAt, running, last, error } = schedule;
  const [isRemoving, setRemoving] = useState(false);
  const next = new Date(nextAt);
  return (
    <li>
      <div className={styles.about}>
        <h3>
          {app} <Faint>on</Faint> {dataset}
          {last?.verdict === "worse" && <Badge tone="bad">Worse</Badge>}
        </h3>
        <p className={layout.caption}>
          <code>{when}</code> ·{" "}
          {next > new Date() ? `Next on ${next.toLocaleString("en", MOMENT)}` : "Due now"}
        </p>
      </div>
      <div className={styles.figures}>
        {running && <Link to={gridPath(project, [running])}>Run {running.number} is under way.</Link>}
        {last && <Link to={gridPath(project, last.runs)}>{last.text}</Link>}
        {!running && !last && <p className={layout.caption}>No result yet</p>}
      </div>
      <May to="write">
        <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${app} on ${dataset}`} small />}>
          <MenuItem
            icon={Play}
            disabled={running !== null}
            onSelect={() => runScheduleNow(project, id).catch(toastFault)}
          >
            Run now
          </MenuItem>
          <MenuItem icon={Trash2} onSelect={() => setRemoving(true)}>
            Remove
          </MenuItem>
        </Menu>
      </May>
      {error && (
        <div className={styles.error}>
          <Notice tone="warn">{error}</Notice>
        </div>
      )}
      {isRemoving && (
        <FormDialog
          title="Remove this schedule?"
          description="Its runs stay."
          action="Remove"
          danger
          onClose={() => setRemoving(false)}
          onSubmit={() => removeSchedule(project, id)}
        />
      )}
    </li>
  );
}

function AddSchedule({ apps, onClose }: { apps: string[]; onClose: () => void }): ReactNode {
  const project = useProject();
  const datasets = useDatasets(project).data?.filter(({ archived }) => !archived) ?? [];
  function save(form: FormData): Promise<void> {
    const text = (field: string): string => String(form.get(field));
    return addSchedule(project, { app: text("app"), dataset: text("dataset"), when: text("when") });
  }
  return (
    <FormDialog
      title="Schedule a run"
      description="It takes the app as it stands then, and the checks of the dataset's last run. Nothing comes from the cache."
      action="Schedule"
      onClose={onClose}
      onSubmit={save}
    >
      {apps.length === 0 && (
        <Notice tone="warn">The server has no app that it can call. Run a suite first.</Notice>
      )}
      <SelectField
        label="App"
        name="app"
        required
        defaultValue={apps.find((app) => app.endsWith("@production"))}
      >
        {apps.map((app) => (
          <option key={app}>{app}</option>
        ))}
      </SelectField>
      <SelectField label="Dataset" name="dataset" required>
        {datasets.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </SelectField>
      <TextField label="When" name="when" required defaultValue="@daily" spellCheck={false} />
      <p className={layout.caption}>
        Such as <code>@every 6h</code>, or cron in UTC: <code>0 6 * * 1-5</code>
      </p>
    </FormDialog>
  );
}

export function Schedules({ schedules, apps }: { schedules: RunSchedule[]; apps: string[] }): ReactNode {
  const [isAdding, setAdding] = useState(false);
  return (
    <Section
      title="Scheduled runs"
      description="Run a suite against the deployed version, and compare each run with the one before."
      actions={<Button onClick={() => setAdding(true)}>Schedule a run</Button>}
    >
      {schedules.length > 0 && (
        <ul className={styles.list}>
          {schedules.map((schedule) => (
            <ScheduleRow key={schedule.id} schedule={schedule} />
          ))}
        </ul>
      )}
      {isAdding && <AddSchedule apps={apps} onClose={() => setAdding(false)} />}
    </Section>
  );
}

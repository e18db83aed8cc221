import { CircleDashed, Ellipsis, Pause, Play, SlidersHorizontal, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { plural } from "../../../shared/format.ts";
import type { LiveCheck } from "../../../shared/live/live.ts";
import { fallWords } from "../../../shared/live/live-words.ts";
import { changeLiveCheck, removeLiveCheck } from "../../api/live.ts";
import { useProject } from "../../paths.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import layout from "../../ui/layout.module.css";
import { Menu, MenuItem } from "../../ui/menu.tsx";
import { Rate, RateLine } from "../../ui/rate.tsx";
import { Notice } from "../../ui/states.tsx";
import { Badge, Faint } from "../../ui/text.tsx";
import { toastFault } from "../../ui/toasts.tsx";
import { May } from "../access/session.tsx";
import mark from "../calibration/measured-mark.module.css";
import { MeasuredMark } from "../calibration/measured-mark.tsx";
import { ChoiceFields, choiceIn, percentOf } from "./choice-fields.tsx";
import styles from "./live.module.css";
import { scoredLogsPath } from "./paths.ts";
import { definitionWords, tallyWords } from "./words.ts";

function CheckMenu({ check }: { check: LiveCheck }): ReactNode {
  const project = useProject();
  const { name, paused } = check;
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} small />}>
        <MenuItem icon={SlidersHorizontal} onSelect={() => setDialog("edit")}>
          Choose its logs
        </MenuItem>
        <MenuItem
          icon={paused ? Play : Pause}
          onSelect={() => changeLiveCheck(project, name, { paused: !paused }).catch(toastFault)}
        >
          {paused ? "Resume with the next log" : "Pause"}
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => setDialog("remove")}>
          Remove
        </MenuItem>
      </Menu>
      {dialog === "edit" && (
        <FormDialog
          title={`Choose the logs of “${name}”`}
          description="This holds from the next log on. With a new filter, the usual rate is learned afresh."
          action="Save"
          onClose={close}
          onSubmit={(form) => changeLiveCheck(project, name, choiceIn(form))}
        >
          <ChoiceFields {...check} />
        </FormDialog>
      )}
      {dialog === "remove" && (
        <FormDialog
          title={`Remove “${name}”?`}
          description="Its counts and its trend go. Its scores stay on their logs, and its failures in the inbox."
          action="Remove"
          danger
          onClose={close}
          onSubmit={() => removeLiveCheck(project, name)}
        />
      )}
    </>
  );
}

function CheckRow({ check }: { check: LiveCheck }): ReactNode {
  const project = useProject();
  const { name, week, fall, error, paused, sample, filter, lookBack } = check;
  const runId = check.runId ?? check.measurement?.runId;
  const none =
    lookBack > 0 ? `Started ${plural(lookBack, "log")} back, and has taken none` : "Waiting for a new log";
  return (
    <li>
      <div className={styles.about}>
        <h3>
          <Link to={scoredLogsPath(project, name)}>{name}</Link> <Faint>v{check.version}</Faint>
          {paused && <Badge>Paused</Badge>}
          {fall && <Badge tone="bad">Fell</Badge>}
          {runId ? (
            <MeasuredMark runId={runId} check={check} />
          ) : (
            check.measurement && (
              <span className={mark.mark}>
                <CircleDashed /> not measured
              </span>
            )
          )}
        </h3>
        <p className={styles.definition}>{definitionWords(check.definition)}</p>
        <p className={layout.caption}>
          {check.model && `Judged by ${check.model} · `}
          {sample === 1 ? "All logs" : `${percentOf(sample)}% of logs`}
          {filter && (
            <>
              {" "}
              where <code>{filter}</code>
            </>
          )}
        </p>
      </div>
      <div className={styles.figures}>
        {week.interval && (
          <div className={styles.rate}>
            <Rate rate={week.passRate} interval={week.interval} />
            <RateLine rate={week.passRate} interval={week.interval} />
          </div>
        )}
        <p className={layout.caption}>{tallyWords(week) || none}</p>
        {fall && <p className={layout.caption}>Fell {fallWords(fall)}.</p>}
        {check.lastSkip && <p className={layout.caption}>Last skip: {check.lastSkip}</p>}
        {check.lastError && <p className={layout.caption}>Last error: {check.lastError}</p>}
      </div>
      <May to="write">
        <CheckMenu check={check} />
      </May>
      {error && !paused && (
        <div className={styles.error}>
          <Notice tone="warn">It cannot run, so it gives neither passes nor failures. {error}</Notice>
          <May to="write">
            <Button onClick={() => changeLiveCheck(project, name, {}).catch(toastFault)}>Try now</Button>
          </May>
        </div>
      )}
    </li>
  );
}

export function CheckList({ checks }: { checks: LiveCheck[] }): ReactNode {
  return (
    <>
      <ul aria-label="Live checks" className={styles.list}>
        {checks.map((check) => (
          <CheckRow key={check.name} check={check} />
        ))}
      </ul>
      <p className={layout.caption}>
        Pass rates of the last 7 days, with 95% intervals. An error counts as not passed. Logs that wait or
        were skipped are left out.
      </p>
    </>
  );
}

import { ChevronDown, CircleStop, X } from "lucide-react";
import { memo, type ReactNode, use, useState } from "react";
import { formatCount, plural } from "../../../shared/format.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Popover } from "../../ui/popover.tsx";
import { Progress } from "../../ui/states.tsx";
import { Badge } from "../../ui/text.tsx";
import { useMay } from "../access/session.tsx";
import { CancelRunDialog, canCancel } from "../runs/cancel-run.tsx";
import { describeRun, runSource, runTitle } from "../runs/naming.ts";
import { PassRate, scoredOf } from "../runs/pass-rate.tsx";
import { RunDefinition } from "../runs/run-definition.tsx";
import { PairContext } from "./contexts.ts";
import styles from "./run-header.module.css";
import { useGridView } from "./use-grid-view.ts";

function describeCounts(run: RunDetail): string {
  const counts = [
    run.passRate !== null && `${formatCount(run.passed)} of ${formatCount(scoredOf(run))}`,
    run.errors > 0 && plural(run.errors, "error"),
    run.flaky > 0 && `${formatCount(run.flaky)} flaky`,
    run.status === "stopped" && "stopped",
  ];
  return counts.filter(Boolean).join(" · ");
}

function CancelButton({ run }: { run: RunDetail }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (!useMay("write")) return null;
  return (
    <>
      <Button
        small
        variant="quiet"
        aria-label={`Cancel run ${run.number}`}
        className={styles.cancel}
        onClick={() => setAsking(true)}
      >
        <CircleStop /> Cancel
      </Button>
      {isAsking && <CancelRunDialog run={run} onClose={() => setAsking(false)} />}
    </>
  );
}

export const RunHeader = memo(function RunHeader({ run }: { run: RunDetail }): ReactNode {
  const [{ runIds }, changeView] = useGridView();
  const role = ["base", "new"][use(PairContext).pair?.findIndex(({ id }) => id === run.id) ?? -1];
  const source = `Run ${run.number} · ${runSource(run)}`;
  return (
    <div className={styles.header}>
      <div className={styles.line}>
        <Popover
          wide
          title={describeRun(run)}
          trigger={
            <button type="button" className={styles.title} title="Show the prompt and settings">
              <span>{runTitle(run)}</span>
              <ChevronDown />
            </button>
          }
        >
          <RunDefinition run={run} />
        </Popover>
        {run.rescoredFrom && <Badge>Re-scored</Badge>}
        {role && runIds.length > 2 && <Badge>{role}</Badge>}
        {runIds.length > 1 && (
          <IconButton
            small
            icon={X}
            label={`Remove run ${run.number} from the grid`}
            className={styles.remove}
            onClick={() => changeView({ runIds: runIds.filter((id) => id !== run.id), open: null })}
          />
        )}
      </div>
      <p title={source} className={styles.source}>
        {source}
      </p>
      <div className={styles.figures}>
        <PassRate run={run} /> <span className={styles.counts}>{describeCounts(run)}</span>
        {canCancel(run) && <CancelButton run={run} />}
      </div>
      {run.status === "running" && (
        <Progress label={`Progress of run ${run.number}`} value={run.total - run.remaining} max={run.total} />
      )}
    </div>
  );
});

import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatCount, plural } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { RateLine } from "../../ui/rate.tsx";
import { Progress } from "../../ui/states.tsx";
import { Badge, Faint } from "../../ui/text.tsx";
import { runSource, runTitle } from "./naming.ts";
import { PassRate, scoredOf } from "./pass-rate.tsx";
import styles from "./run-list.module.css";
import { RunMenu } from "./run-menu.tsx";

function Work({ run }: { run: Run }): ReactNode {
  if (run.status === "running") {
    const answered = run.total - run.remaining;
    return (
      <>
        <span className={styles.live}>
          {run.waiting ? "Waiting" : "Running"}: {formatCount(answered)} of {formatCount(run.total)}
        </span>
        <Progress label={`Progress of run ${run.number}`} value={answered} max={run.total} />
      </>
    );
  }
  const reviewed = run.review.up + run.review.down + run.disputed;
  const answers = reviewed + run.review.pending;
  if (answers === 0) return <Faint>Nothing to review</Faint>;
  return (
    <>
      <Faint>
        {formatCount(reviewed)} of {formatCount(answers)} reviewed
      </Faint>
      <Progress label={`Review of run ${run.number}`} value={reviewed} max={answers} />
    </>
  );
}

interface RunRowProps {
  run: Run;
  selected: boolean;
  selectable: boolean;
  onToggle: () => void;
}

export function RunRow({ run, selected, selectable, onToggle }: RunRowProps): ReactNode {
  const project = useProject();
  return (
    <li aria-label={`Run ${run.number}`} className={styles.run} data-selected={selected}>
      <Checkbox
        label={`Select run ${run.number}`}
        checked={selected}
        disabled={!selectable}
        onChange={onToggle}
      />
      <div className={styles.identity}>
        <div className={styles.title}>
          <Link to={gridPath(project, [run])}>{runTitle(run)}</Link>
          {run.rescoredFrom && <Badge>Re-scored</Badge>}
          {run.status === "stopped" && <Badge tone="warn">Stopped</Badge>}
          {run.errors > 0 && <Badge tone="warn">{plural(run.errors, "error")}</Badge>}
        </div>
        <p>
          Run {run.number} · {runSource(run)}
        </p>
      </div>
      <div className={styles.rate}>
        <div>
          <PassRate run={run} />
          {run.passRate !== null && (
            <span className={styles.count}>
              {formatCount(run.passed)} of {formatCount(scoredOf(run))} passed
            </span>
          )}
        </div>
        <RateLine rate={run.passRate} interval={run.interval} />
      </div>
      <div className={styles.work}>
        <Work run={run} />
      </div>
      <RunMenu run={run} />
    </li>
  );
}

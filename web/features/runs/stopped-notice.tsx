import type { ReactNode } from "react";
import { plural } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { Command } from "../../ui/code.tsx";
import { useMay } from "../access/session.tsx";
import { resumeCommand } from "./naming.ts";
import { RunAgain } from "./run-again.tsx";
import styles from "./stopped-notice.module.css";

/** Why runs stopped, and how to go on. Nothing where none of them did. */
export function StoppedNotice({ runs }: { runs: Run[] }): ReactNode {
  const stopped = runs.filter((run) => run.status === "stopped");
  const mayResume = useMay("write");
  if (stopped.length === 0) return null;
  const remaining = stopped.reduce((sum, run) => sum + run.remaining, 0);
  const resumable = stopped.filter((run) => !run.onServer && (run.kind !== "function" || run.rescoredFrom));
  const reasons = new Set(stopped.flatMap((run) => run.stopReason ?? []));
  return (
    <div role="note" className={styles.notice}>
      <p>
        <strong>Stopped with {plural(remaining, "answer")} to go.</strong> {[...reasons].join(" ")}
      </p>
      {mayResume &&
        [...new Set(resumable.map(resumeCommand))].map((command) => (
          <Command key={command}>{command}</Command>
        ))}
      {mayResume && <RunAgain runs={runs} />}
    </div>
  );
}

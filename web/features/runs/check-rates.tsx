import type { ReactNode } from "react";
import type { CheckTotal } from "../../../shared/runs/run.ts";
import { useRunDetails } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Rate } from "../../ui/rate.tsx";
import { Faint } from "../../ui/text.tsx";
import { MeasuredMark } from "../calibration/measured-mark.tsx";
import styles from "./check-rates.module.css";

export function CheckRates({ runId }: { runId: string }): ReactNode {
  const totals = useRunDetails(useProject(), [runId]).runs[0]?.checkTotals ?? [];
  if (totals.length < 2 && !totals[0]?.measurement) return null;
  return (
    <ul aria-label="By check" className={styles.rates}>
      {totals.map((check) => (
        <li key={check.name}>
          <span>
            {check.name} {check.informational && <Faint>informational</Faint>}{" "}
            <MeasuredMark runId={runId} check={check} />
          </span>
          <Rate rate={check.passRate} interval={check.interval} />
        </li>
      ))}
    </ul>
  );
}

function titleOf({ name, ofCase }: CheckTotal): string {
  if (ofCase) return "The cases' own judges";
  return name === "judge" ? "Judge" : `Judge "${name}"`;
}

/** Whether the judges behind a run's pass rate have been measured. With `check`, that one alone. */
export function JudgeMarks({ runId, check }: { runId: string; check?: string }): ReactNode {
  const totals = useRunDetails(useProject(), [runId]).runs[0]?.checkTotals ?? [];
  const judges = totals.filter(
    ({ name, measurement, informational }) =>
      measurement && (check === undefined ? !informational : name === check),
  );
  return judges.map((judge) => (
    <span key={judge.name} className={styles.judge}>
      {check === undefined && <Faint>{titleOf(judge)}</Faint>}
      <MeasuredMark runId={runId} check={judge} />
    </span>
  ));
}

import type { ReactNode } from "react";
import { formatCount, formatInterval, formatRate, plural } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import type { Interval } from "../../../shared/statistics/rate.ts";
import { Popover } from "../../ui/popover.tsx";
import { Rate } from "../../ui/rate.tsx";
import { Facts, Faint } from "../../ui/text.tsx";
import { CheckRates } from "./check-rates.tsx";
import styles from "./pass-rate.module.css";

export function scoredOf(run: Run): number {
  return run.passed + run.failed + run.errors;
}

function Explanation({ run, interval }: { run: Run; interval: Interval }): ReactNode {
  const { review, approvalRate } = run;
  return (
    <>
      <p className={styles.explanation}>
        These cases are a sample. On many more like them, the pass rate would probably lie between{" "}
        {formatInterval(interval).replace("–", "% and ")}%. That is a 95% Wilson interval, and more cases make
        it narrower.{run.repeats > 1 && " It allows for repeats of one case being alike."}
      </p>
      <Facts
        facts={[
          ["Passed", formatCount(run.passed)],
          ["Failed", formatCount(run.failed)],
          ["Errors", run.errors > 0 && `${formatCount(run.errors)}, counted as not passed`],
          ["Unscored", run.unscored > 0 && `${formatCount(run.unscored)}, left out of the rate`],
          ["Flaky", run.repeats > 1 && `${plural(run.flaky, "case")} passed in only some repeats`],
          ...run.reliability
            .filter(({ k }) => k > 1 && (k <= 4 || k === run.repeats))
            .map(({ k, all }): [string, string] => [
              `pass^${k}`,
              `${formatRate(all)} of cases pass ${k} tries out of ${k}`,
            ]),
          [
            "Approved",
            approvalRate !== null && (
              <span key="approved">
                <Rate rate={approvalRate} interval={run.approvalInterval} /> of{" "}
                {plural(review.up + review.down, "reviewed answer")}. Reviews never change the pass rate.
              </span>
            ),
          ],
        ]}
      />
      <CheckRates runId={run.id} />
    </>
  );
}

/** A run's pass rate and its interval, explained on a click. */
export function PassRate({ run }: { run: Run }): ReactNode {
  const { passRate, interval } = run;
  if (passRate === null || interval === null) {
    return <Faint>{run.remaining === run.total ? "No answers" : "Not scored"}</Faint>;
  }
  return (
    <Popover
      title={`${formatRate(passRate)} passed`}
      trigger={
        <button type="button" className={styles.rate} title="What does this mean?">
          <Rate rate={passRate} interval={interval} />
        </button>
      }
    >
      <Explanation run={run} interval={interval} />
    </Popover>
  );
}

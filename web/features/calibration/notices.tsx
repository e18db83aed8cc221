import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Calibration } from "../../../shared/analysis/calibration.ts";
import { pickedWarning } from "../../../shared/analysis/calibration-words.ts";
import { formatCount } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { deleteRun } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import layout from "../../ui/layout.module.css";
import { Notice, Progress } from "../../ui/states.tsx";
import { toastFault } from "../../ui/toasts.tsx";
import { LinkIf, May } from "../access/session.tsx";
import { reviewPath } from "../queue/paths.ts";
import styles from "./calibration.module.css";
import { useCalibrationView } from "./use-calibration-view.ts";

export function SampleNotice({ calibration }: { calibration: Calibration }): ReactNode {
  const project = useProject();
  const [, changeView] = useCalibrationView();
  const { sample, reviews, picked, run } = calibration;
  const warning = pickedWarning(calibration);
  if (sample === "audit") {
    return (
      <p className={styles.aside}>
        Only answers that were drawn at random count here.{" "}
        <button type="button" className={layout.link} onClick={() => changeView({ sample: "all" })}>
          Count all reviews
        </button>
      </p>
    );
  }
  if (!warning) return null;
  return (
    <Notice tone="warn">
      {warning}{" "}
      <LinkIf may="review" to={reviewPath(project, "audit", [run.id])} className={layout.link}>
        Review a random sample
      </LinkIf>
      {picked < reviews && (
        <>
          {", or "}
          <button type="button" className={layout.link} onClick={() => changeView({ sample: "audit" })}>
            count only the {formatCount(reviews - picked)} drawn at random
          </button>
        </>
      )}
      .
    </Notice>
  );
}

/** Nothing for a run that has finished. */
export function RunState({ run }: { run: Run }): ReactNode {
  const project = useProject();
  const [, changeView] = useCalibrationView();
  const { rescoredFrom, total, remaining, status } = run;
  const discard = useMutation({
    mutationFn() {
      changeView({ run: rescoredFrom?.id });
      return deleteRun(project, run.id);
    },
    onError: toastFault,
  });
  if (status === "finished") return null;
  const done = `${formatCount(total - remaining)} of ${formatCount(total)}`;
  const discarding = rescoredFrom && (
    <May to="write">
      <Button small onClick={() => discard.mutate()}>
        {status === "running" ? "Stop and discard" : "Discard"}
      </Button>
    </May>
  );
  return (
    <div className={styles.state}>
      {status === "stopped" ? (
        <Notice tone="bad">
          Stopped at {done} answers. {run.stopReason}
        </Notice>
      ) : (
        <div role="status">
          {rescoredFrom ? "Re-scoring" : "Running"}: {done} answers
          <Progress label={`Progress of run ${run.number}`} value={total - remaining} max={total} />
        </div>
      )}
      {discarding}
    </div>
  );
}

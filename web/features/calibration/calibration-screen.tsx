import { clsx } from "clsx";
import { Dices } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Link } from "react-router";
import type { Calibration } from "../../../shared/analysis/calibration.ts";
import {
  calibrationConclusion,
  leftOutWords,
  measuredWords,
} from "../../../shared/analysis/calibration-words.ts";
import type { NamedCheck } from "../../../shared/checks/check.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { useCalibration } from "../../api/calibration.ts";
import { gridPath, useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code.tsx";
import layout from "../../ui/layout.module.css";
import { Page } from "../../ui/page.tsx";
import { Segments } from "../../ui/segments.tsx";
import { EmptyState, LoadingState, Pending } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { May, useMay } from "../access/session.tsx";
import { reviewPath } from "../queue/paths.ts";
import { SwayNote } from "../queue/sway-note.tsx";
import { runTitle } from "../runs/naming.ts";
import { AnswerList } from "./answer-list.tsx";
import styles from "./calibration.module.css";
import { Change } from "./change.tsx";
import { Figures } from "./figures.tsx";
import { JudgeEditor } from "./judge-editor.tsx";
import { RunState, SampleNotice } from "./notices.tsx";
import { calibrationPath } from "./paths.ts";
import { useCalibrationView } from "./use-calibration-view.ts";
import { useDraft } from "./use-draft.ts";

function Scope({ run, calibration }: { run: RunDetail; calibration: Calibration }): ReactNode {
  const project = useProject();
  const { check, measurement, reviews, sample } = calibration;
  const hasMore = sample === "all" && measurement?.runId && measurement.reviews > reviews;
  return (
    <p className={styles.aside}>
      The answers of{" "}
      <Link to={gridPath(project, [run])} className={layout.link}>
        {runTitle(run)} in run {run.number}
      </Link>
      {run.rescoredFrom && `, a re-scoring of run ${run.rescoredFrom.number}`}. {leftOutWords(calibration)}{" "}
      {hasMore && (
        <>
          Over all of its runs, this judge is {measuredWords(measurement)}.{" "}
          {measurement.runId && measurement.runId !== run.id && (
            <Link to={calibrationPath(project, measurement.runId, check.name)} className={layout.link}>
              See its most reviewed run
            </Link>
          )}
        </>
      )}
    </p>
  );
}

function NoReviews({ run }: { run: RunDetail }): ReactNode {
  const project = useProject();
  if (run.status === "running" && run.rescoredFrom) return <LoadingState />;
  return (
    <EmptyState
      icon={Dices}
      title="No reviews to measure it by"
      description="Give a thumbs up or down to answers drawn at random. About 50 of each show how far this check can be trusted."
    >
      <May to="review">
        <Button asChild variant="primary">
          <Link to={reviewPath(project, "audit", [run.id])}>Review a random sample</Link>
        </Button>
      </May>
    </EmptyState>
  );
}

/** Mount it afresh for each run and check, as its draft belongs to them. */
export function CalibrationScreen({ run, check }: { run: RunDetail; check: NamedCheck }): ReactNode {
  const project = useProject();
  const [{ sample }, changeView] = useCalibrationView();
  const query = { project, run, check: check.name, sample };
  const { data: calibration, error, refetch } = useCalibration(query);
  const draft = useDraft(check);
  const yamlBlock = useRef<HTMLDivElement>(null);
  const mayWrite = useMay("write");
  if (!calibration) return <Pending error={error} onRetry={refetch} />;

  const isPartial = run.rescoredFrom !== null && !calibration.isFinal;
  const partly =
    run.status === "stopped" ? "This re-scoring did not finish." : "These answers are being scored again.";
  const [headline, figures] = isPartial
    ? [partly, "The figures below are those so far."]
    : calibrationConclusion(calibration);
  const { version, model, yaml, isJudge } = calibration.check;
  const editable = mayWrite && calibration.check.editable;
  const noun = isJudge ? "Judge" : "Check";
  const judges = run.checkTotals.filter(({ name, measurement }) => name === check.name || measurement);
  const picker = judges.length > 1 && (
    <Segments
      label="Check"
      options={judges.map(({ name }) => ({ value: name, label: name }))}
      value={check.name}
      onChange={(name) => changeView({ check: name, cell: undefined })}
    />
  );
  return (
    <Page
      title={`Calibration of “${check.name}”`}
      summary={
        <>
          <strong className={styles.headline}>{headline}</strong> {figures}
        </>
      }
      actions={picker}
    >
      <RunState run={run} />
      <Change calibration={calibration} onWantYaml={() => yamlBlock.current?.focus()} />
      <SampleNotice calibration={calibration} />
      {calibration.reviews > 0 && <Figures calibration={calibration} />}
      <div>
        <Scope run={run} calibration={calibration} />
        {calibration.reviews > 0 && <SwayNote runs={run.id} />}
      </div>
      <div className={styles.columns}>
        {calibration.reviews > 0 ? (
          <AnswerList query={query} calibration={calibration} draft={editable ? draft : undefined} />
        ) : (
          <NoReviews run={run} />
        )}
        <section aria-label={noun} className={clsx(styles.section, styles.side)}>
          <header>
            <h2>
              {noun} <Faint>{[`v${version}`, model].filter(Boolean).join(" · ")}</Faint>
            </h2>
          </header>
          {editable && <JudgeEditor run={run} check={check} draft={draft} />}
          <div ref={yamlBlock} tabIndex={-1}>
            <CodeBlock label={`YAML of v${version}, for the suite's checks`} value={yaml} />
          </div>
        </section>
      </div>
    </Page>
  );
}

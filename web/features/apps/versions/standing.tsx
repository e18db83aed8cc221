import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { AppDetail, AppVersionSummary } from "../../../../shared/apps/app-editor.ts";
import { formatCount, formatInterval, formatRate, plural } from "../../../../shared/format.ts";
import { gridPath, useProject } from "../../../paths.ts";
import layout from "../../../ui/layout.module.css";
import { Badge, Mark } from "../../../ui/text.tsx";
import { scoredOf } from "../../runs/pass-rate.tsx";
import apps from "../apps.module.css";
import styles from "./versions.module.css";

type Props = { version: AppVersionSummary };

export function Labels({ app, number }: { app: AppDetail; number: number }): ReactNode {
  return app.labels.map(({ label, version }) => version === number && <Badge key={label}>{label}</Badge>);
}

/** In a few words, for a list. */
export function describeStanding({ gate, lastRun }: AppVersionSummary): string {
  const tests = !lastRun
    ? "not tested"
    : lastRun.passRate === null
      ? "not scored"
      : `${formatRate(lastRun.passRate)} passed`;
  const verdict = gate?.broken.length
    ? "failed its gate"
    : gate?.caveat
      ? "passed its gate in part"
      : "passed its gate";
  const when = gate && gate.run.id !== lastRun?.id ? ` in run ${gate.run.number}` : "";
  return [tests, lastRun?.remaining && "unfinished", gate && verdict + when].filter(Boolean).join(", ");
}

function RunLink({ run }: { run: { id: string; number: number } }): ReactNode {
  return (
    <Link className={layout.link} to={gridPath(useProject(), [run])}>
      run {run.number}
    </Link>
  );
}

function LastRun({ version: { lastRun: run } }: Props): ReactNode {
  if (!run) return <p className={apps.soft}>It has not been tested.</p>;
  const rest = run.remaining > 0 && `, with ${formatCount(run.remaining)} unanswered`;
  return (
    <p>
      {run.interval
        ? `${formatCount(run.passed)} of ${plural(scoredOf(run), "answer")} passed, ${formatRate(run.passRate)} (${formatInterval(run.interval)}), in `
        : "No answer was scored in "}
      <RunLink run={run} /> over {run.dataset}
      {rest}.
    </p>
  );
}

function Gate({ version: { gate } }: Props): ReactNode {
  if (!gate) {
    return (
      <p className={styles.gate}>
        <Mark icon={CircleDashed} tone="neutral" label="No gate" />
        <span className={apps.soft}>No gate has judged it. A gate is a suite's pass mark in CI.</span>
      </p>
    );
  }
  const isBroken = gate.broken.length > 0;
  return (
    <p className={styles.gate}>
      {isBroken ? (
        <Mark icon={CircleX} tone="bad" label="Failed" />
      ) : (
        <Mark icon={CircleCheck} tone={gate.caveat ? "warn" : "good"} label="Passed" />
      )}
      <span>
        {isBroken ? "Failed" : "Passed"} its gate in <RunLink run={gate.run} />
        {!isBroken && gate.caveat && `, but ${gate.caveat}`}
        {isBroken && `: ${gate.broken.join("; ")}`}.
      </span>
    </p>
  );
}

/** How a version did in its latest run, and under its gate. */
export function Standing(props: Props): ReactNode {
  return (
    <div className={styles.standing}>
      <LastRun {...props} />
      {(props.version.lastRun ?? props.version.gate) && <Gate {...props} />}
    </div>
  );
}

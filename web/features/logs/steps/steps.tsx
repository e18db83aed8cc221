import { Box, ChevronRight, FileSearch, Sparkle, Wrench } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { formatCount, formatDuration } from "../../../../shared/format.ts";
import type { Log } from "../../../../shared/logs/log.ts";
import type { Step } from "../../../../shared/logs/step.ts";
import { Button } from "../../../ui/button.tsx";
import { CodeBlock } from "../../../ui/code.tsx";
import { DrawerSection } from "../../../ui/drawer.tsx";
import layout from "../../../ui/layout.module.css";
import { Notice } from "../../../ui/states.tsx";
import { Badge, Faint } from "../../../ui/text.tsx";
import { describeSpend } from "../usage.ts";
import { AgentStepBody, AgentStepTitle, isAgentStep, isApiCall, RequestLine } from "./agent-step.tsx";
import { withoutPlumbing } from "./plumbing.ts";
import { type PlacedStep, placeSteps } from "./step-tree.ts";
import styles from "./steps.module.css";

const KINDS = {
  model: { icon: Sparkle, input: "Request", output: "Reply" },
  tool: { icon: Wrench, input: "Arguments", output: "Result" },
  retrieval: { icon: FileSearch, input: "Query", output: "Documents" },
  other: { icon: Box, input: "Request", output: "Reply" },
};

/** Deeper steps line up, so that their names keep some room. */
const DEEPEST_INDENT = 8;

function TimeLine({ offsetMs, from, length }: NonNullable<PlacedStep["timing"]>): ReactNode {
  const label = `Began at ${formatDuration(offsetMs)}`;
  return (
    <span role="img" aria-label={label} title={label} className={styles.timeLine}>
      <span style={{ left: `${100 * from}%`, width: `${100 * length}%` }} />
    </span>
  );
}

function StepBody({ step }: { step: Step }): ReactNode {
  const { input, output } = KINDS[step.kind];
  return (
    <>
      {step.input !== undefined && <CodeBlock label={input} value={step.input} />}
      {step.output !== undefined && <CodeBlock label={output} value={step.output} />}
      {step.error !== undefined && <Notice tone="warn">{step.error}</Notice>}
      {step.attributes && <CodeBlock label="Attributes" value={step.attributes} />}
    </>
  );
}

function StepView({ step, timing, startsOpen }: PlacedStep & { startsOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const { icon: Icon } = KINDS[step.kind];
  const isAgents = isAgentStep(step);
  return (
    <details open={open} className={styles.step} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        <Icon aria-label={step.kind} />
        <span className={styles.stepName} title={step.name}>
          {isAgents ? <AgentStepTitle step={step} /> : step.name}
        </span>
        {!isAgents && step.error !== undefined && <Badge tone="warn">error</Badge>}
        {step.cached && !isAgents && <Badge>cached or replayed</Badge>}
        <span className={layout.caption}>{describeSpend(timing ? { latencyMs: step.latencyMs } : step)}</span>
        {timing && <TimeLine {...timing} />}
        <RequestLine step={step} />
      </summary>
      {open && (
        <div className={styles.stepBody}>
          {timing && (
            <span className={layout.caption}>
              {[`Began at ${formatDuration(timing.offsetMs)}`, describeSpend(step)]
                .filter(Boolean)
                .join(" · ")}
            </span>
          )}
          {isAgents ? <AgentStepBody step={step} /> : <StepBody step={step} />}
        </div>
      )}
    </details>
  );
}

interface StepsProps {
  steps: Step[];
  opensFirst?: boolean;
  /** For the steps behind a verdict, which matter less than it does. */
  quiet?: boolean;
}

export function Steps({ steps, opensFirst = false, quiet }: StepsProps): ReactNode {
  const all = placeSteps(steps);
  // An agent's steps are read as an outline, in which each request shows. Only one that failed is opened.
  const opened = steps.some(isAgentStep) ? steps.find((step) => isApiCall(step) && step.error) : all[0]?.step;
  return (
    <ol className={styles.steps} data-quiet={quiet}>
      {all.map((placed, index) => (
        <li key={index}>
          <span
            role="img"
            aria-label={`Level ${placed.depth + 1}`}
            className={styles.guides}
            style={{ width: `${Math.min(placed.depth, DEEPEST_INDENT)}rem` }}
          />
          <StepView {...placed} startsOpen={opensFirst && placed.step === opened} />
        </li>
      ))}
    </ol>
  );
}

export function StepsSection({ log, opensFirst }: { log: Log; opensFirst?: boolean }): ReactNode {
  const spend = describeSpend(log);
  const [showsAll, setShowsAll] = useState(false);
  const telling = useMemo(() => withoutPlumbing(log.steps), [log.steps]);
  const repeatsItsStep = opensFirst && log.steps.length === 1;
  return (
    <DrawerSection title="Steps" actions={!repeatsItsStep && <span className={layout.caption}>{spend}</span>}>
      {log.steps.length > 0 ? (
        <Steps key={String(showsAll)} steps={showsAll ? log.steps : telling} opensFirst={opensFirst} />
      ) : (
        <Faint>The app recorded no steps.</Faint>
      )}
      {telling.length < log.steps.length && (
        <div>
          <Button small variant="quiet" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show the main steps only" : `Show all ${formatCount(log.steps.length)} steps`}
          </Button>
        </div>
      )}
    </DrawerSection>
  );
}

import { Box, ChevronRight, FileSearch, Sparkle, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Step } from "../../../shared/step.ts";
import { CodeBlock } from "../../ui/code.tsx";
import { Notice } from "../../ui/states.tsx";
import { Badge } from "../../ui/text.tsx";
import styles from "./log.module.css";
import { describeSpend } from "./usage.ts";

const KINDS = {
  model: { icon: Sparkle, input: "Request", output: "Reply" },
  tool: { icon: Wrench, input: "Arguments", output: "Result" },
  retrieval: { icon: FileSearch, input: "Query", output: "Documents" },
  other: { icon: Box, input: "Request", output: "Reply" },
};

function StepView({ step, startsOpen }: { step: Step; startsOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const { icon: Icon, input, output } = KINDS[step.kind];
  return (
    <details open={open} className={styles.step} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        <Icon aria-label={step.kind} />
        <span className={styles.stepName}>{step.name}</span>
        {step.error !== undefined && <Badge tone="warn">error</Badge>}
        {step.cached && <Badge>cached or replayed</Badge>}
        <span className={styles.spend}>{describeSpend(step)}</span>
      </summary>
      {open && (
        <div className={styles.stepBody}>
          {step.input !== undefined && <CodeBlock label={input} value={step.input} />}
          {step.output !== undefined && <CodeBlock label={output} value={step.output} />}
          {step.error !== undefined && <Notice tone="warn">{step.error}</Notice>}
        </div>
      )}
    </details>
  );
}

export function Steps({ steps, opensFirst = false }: { steps: Step[]; opensFirst?: boolean }): ReactNode {
  return steps.map((step, index) => (
    <StepView key={index} step={step} startsOpen={opensFirst && index === 0} />
  ));
}

import { Gauge } from "lucide-react";
import type { ReactNode } from "react";
import type { Score } from "../../../shared/checks/score.ts";
import type { ResultStatus } from "../../../shared/runs/run.ts";
import { DrawerSection } from "../../ui/drawer.tsx";
import { Badge, Faint, Mark } from "../../ui/text.tsx";
import { Remark } from "./remark.tsx";
import { StatusMark } from "./status-mark.tsx";
import { Steps } from "./steps/steps.tsx";

function statusOf({ error, passed }: Score): ResultStatus {
  if (error) return "error";
  if (passed === null) return "unscored";
  return passed ? "passed" : "failed";
}

/** A value of 0 or 1 beside a verdict would only repeat the mark. */
function describeValue({ value, passed }: Score): string | undefined {
  if (value === null || (passed !== null && value === Number(passed))) return undefined;
  return value.toLocaleString("en-US", { maximumFractionDigits: 3 });
}

function ScoreView({ score }: { score: Score }): ReactNode {
  const { name, reason, error, informational, ofCase, votes, steps } = score;
  const value = describeValue(score);
  const mark =
    value && score.passed === null ? (
      <Mark icon={Gauge} tone="neutral" label="Score" />
    ) : (
      <StatusMark status={statusOf(score)} quiet={informational} />
    );
  const aside = (
    <>
      {value && <Faint>{value}</Faint>}
      {error && <Badge tone="warn">could not answer</Badge>}
      {informational && <Badge>informational, does not count</Badge>}
      {ofCase && <Badge>this case only</Badge>}
      {votes && <Badge>{`${votes.pass} of ${votes.pass + votes.fail} votes to pass`}</Badge>}
    </>
  );
  return (
    <Remark mark={mark} by={name} aside={aside} text={reason}>
      {steps && <Steps quiet steps={steps} />}
    </Remark>
  );
}

/** What each check made of an answer, with the model calls behind a judge's verdict. */
export function ChecksSection({ scores, title = "Checks" }: { scores: Score[]; title?: string }): ReactNode {
  const checked = scores.filter(({ source }) => source === "check" || source === "api");
  return (
    <DrawerSection title={title}>
      {checked.length === 0 && <Faint>No check scored this answer.</Faint>}
      {checked.map((score, index) => (
        <ScoreView key={index} score={score} />
      ))}
    </DrawerSection>
  );
}

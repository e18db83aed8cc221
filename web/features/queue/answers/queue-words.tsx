import { CheckCheck, Dices, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatCount, formatInterval, formatRate, plural } from "../../../../shared/format.ts";
import type { QueueCounts, QueueMode } from "../../../../shared/review/queue.ts";
import { useAudit } from "../../../api/queue.ts";
import { gridPath, useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { useReviewView } from "../use-review-view.ts";
import { WriteCaseButton } from "../write-case.tsx";

interface WordsProps {
  mode: QueueMode;
  runs: string | undefined;
  counts: QueueCounts;
  /** The sitting's own count, which is ahead of the server's. */
  waiting: number;
}

function AuditSummary({ runs }: WordsProps): ReactNode {
  const { data: audit } = useAudit(useProject(), runs);
  if (!audit?.interval) {
    return (
      <>
        <strong>A random sample</strong>, with the checks hidden. Stop when you like: about 100 answers give
        the approval rate to within 10 points.
      </>
    );
  }
  const { approved, rejected, approvalRate, interval } = audit;
  return (
    <>
      <strong>{formatRate(approvalRate)} approved</strong> ({formatInterval(interval)}), from{" "}
      {plural(approved + rejected, "answer")} drawn at random. A larger sample narrows the range.
    </>
  );
}

export function QueueSummary(props: WordsProps): ReactNode {
  const { mode, waiting, counts } = props;
  if (mode === "audit") return <AuditSummary {...props} />;
  if (mode === "second") {
    return (
      <>
        <strong>{plural(waiting, "answer")}</strong> that others have reviewed. Their verdicts stay hidden
        until you give yours.
      </>
    );
  }
  const regressions = Math.min(waiting, counts.regressions);
  return (
    <>
      <strong>{waiting === 0 ? "Nothing" : plural(waiting, "answer")} to review</strong>
      {regressions > 0 && `, ${plural(regressions, "regression")} first`}.
      {counts.carried > 0 && ` ${plural(counts.carried, "verdict")} carried over from identical answers.`}
    </>
  );
}

export function QueueDone({ mode, counts }: WordsProps): ReactNode {
  const project = useProject();
  const [, changeView] = useReviewView();
  const { reviewed, rejected, disputed, runs } = counts;
  const disagreements = disputed > 0 && (
    <Button onClick={() => changeView({ mode: "disagreements" })}>
      Read {plural(disputed, "disagreement")}
    </Button>
  );
  if (mode === "audit") {
    return (
      <EmptyState
        icon={Dices}
        title="Nothing is left to draw"
        description="Every answer of this run has been audited."
      />
    );
  }
  if (mode === "second") {
    return (
      <EmptyState
        icon={UsersRound}
        title="No second opinion is wanted"
        description="Answers that only others have reviewed appear here."
      >
        {disagreements}
      </EmptyState>
    );
  }
  const newest = runs.filter(({ dataset }) => dataset === runs.at(-1)?.dataset);
  const tally = [
    `${formatCount(Math.max(0, reviewed - rejected - disputed))} approved`,
    `${formatCount(rejected)} rejected`,
    disputed > 0 && `${formatCount(disputed)} disputed`,
  ];
  const isSettled = counts.waiting === 0 && reviewed > 0;
  return (
    <EmptyState
      icon={CheckCheck}
      title="All caught up"
      description={`${isSettled ? `${tally.filter(Boolean).join(", ")}. ` : ""}After the next run, only the answers that have changed come back here.`}
    >
      {rejected > 0 && (
        <Button variant="primary" onClick={() => changeView({ mode: "failures" })}>
          See what went wrong
        </Button>
      )}
      {disagreements}
      <WriteCaseButton />
      <Button asChild>
        <Link to={gridPath(project, newest)}>Open side by side</Link>
      </Button>
    </EmptyState>
  );
}

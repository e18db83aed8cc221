import type { ReactNode } from "react";
import type { QueueItem } from "../../../../shared/review/queue.ts";
import type { Verdict } from "../../../../shared/review/review.ts";
import { useQueuedLog } from "../../../api/queue.ts";
import { useProject } from "../../../paths.ts";
import { Badge } from "../../../ui/text.tsx";
import { useReviewer } from "../../review/reviewer.tsx";
import { VERDICT_WORDS } from "../../review/standing.tsx";
import { Thumb } from "../../review/thumb.tsx";
import type { Step } from "../deck.ts";
import type { Decision } from "./verdicts.ts";

/** What the other reviewers said, now that it can no longer sway this one. */
function Others({ logId, verdict }: { logId: string; verdict: Verdict }): ReactNode {
  const me = useReviewer();
  const others = useQueuedLog(useProject(), logId).data?.review?.reviews.filter(
    ({ reviewer }) => reviewer !== me,
  );
  if (!others?.length) return null;
  const said = others
    .map(
      ({ reviewer, verdict, comment }) =>
        `${reviewer} ${VERDICT_WORDS[verdict]} it${comment ? `: ${comment}` : ""}`,
    )
    .join(" · ");
  return (
    <>
      {others.every((other) => other.verdict === verdict) ? (
        <Badge>You agree</Badge>
      ) : (
        <Badge tone="warn">You disagree</Badge>
      )}
      <span title={said}>{said}</span>
    </>
  );
}

function describe({ verdict, tags, expected, check }: Decision): string {
  const deeds = [
    verdict === "up" ? "Approved" : "Rejected",
    tags.length > 0 && ` as ${tags.join(", ")}`,
    expected && ", and set the expected answer",
    check && ", and added a check",
  ];
  return deeds.filter(Boolean).join("");
}

interface LastVerdictProps {
  step: Step<QueueItem, Decision> | undefined;
  showsOthers: boolean;
}

export function LastVerdict({ step, showsOthers }: LastVerdictProps): ReactNode {
  if (!step) return null;
  const { item, choice } = step;
  if (!choice) return <span>Skipped</span>;
  return (
    <>
      <Thumb verdict={choice.verdict} />
      {showsOthers ? (
        <Others logId={item.logId} verdict={choice.verdict} />
      ) : (
        <span>
          {describe(choice)}: “{choice.excerpt.trim()}”
        </span>
      )}
    </>
  );
}

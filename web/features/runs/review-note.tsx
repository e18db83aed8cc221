import type { ReactNode } from "react";
import { plural } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { useQueueCounts } from "../../api/queue.ts";
import { useProject } from "../../paths.ts";
import layout from "../../ui/layout.module.css";
import { LinkIf } from "../access/session.tsx";
import { reviewPath } from "../queue/paths.ts";

/** What is left for reviewers to do. It counts as the queue does, with identical answers once. */
export function ReviewNote({ runs }: { runs: Run[] }): ReactNode {
  const project = useProject();
  const ids = runs.slice(0, LIMITS.runsInGrid).map(({ id }) => id);
  const { data: counts } = useQueueCounts(project, { runs: ids.join() });
  if (!counts?.waiting) return counts?.reviewed ? "Every answer is reviewed." : null;
  return (
    <LinkIf may="review" to={reviewPath(project, "queue", ids)} className={layout.link}>
      {plural(counts.waiting, "answer awaits", "answers await")} review.
    </LinkIf>
  );
}

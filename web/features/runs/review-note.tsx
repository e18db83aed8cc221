import type { ReactNode } from "react";
import { plural } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { useQueueCounts } from "../../api/queue.ts";
import { projectPath, useProject } from "../../paths.ts";
import layout from "../../ui/layout.module.css";
import { LinkIf } from "../access/session.tsx";

/** What is left for reviewers to do. It counts as the queue does, with identical answers once. */
export function ReviewNote({ runs }: { runs: Run[] }): ReactNode {
  const project = useProject();
  const ids = runs
    .slice(0, LIMITS.runsInGrid)
    .map(({ id }) => id)
    .join();
  const { data: counts } = useQueueCounts(project, { runs: ids });
  if (!counts?.waiting) return counts?.reviewed ? "Every answer is reviewed." : null;
  return (
    <LinkIf may="review" to={`${projectPath(project)}/review?runs=${ids}`} className={layout.link}>
      {plural(counts.waiting, "answer awaits", "answers await")} review.
    </LinkIf>
  );
}

import type { ReactNode } from "react";
import { Link } from "react-router";
import { plural } from "../../../shared/format.ts";
import { useQueueCounts } from "../../api/queue.ts";
import { useProject } from "../../paths.ts";
import layout from "../../ui/layout.module.css";
import { useMay } from "../access/session.tsx";
import { useReviewer } from "../review/reviewer.tsx";
import { reviewPath } from "./paths.ts";

/** Above a list that is made of others' verdicts, and so cannot hide them as the queue and the grid do. */
export function SwayNote({ runs }: { runs: string | undefined }): ReactNode {
  const project = useProject();
  const second = useQueueCounts(project, { runs, reviewer: useReviewer() }).data?.second;
  if (!useMay("review") || !second) return null;
  return (
    <p className={layout.caption}>
      This shows what others think. To stay unswayed, first{" "}
      <Link to={reviewPath(project, "second", runs?.split(","))} className={layout.link}>
        give your own verdict on {plural(second, "answer")}
      </Link>
      .
    </p>
  );
}

import type { ReactNode } from "react";
import { isNotFound } from "../api/client.ts";
import { useQueueCounts } from "../api/queue.ts";
import { reviewPath } from "../features/queue/paths.ts";
import { ReviewScreen } from "../features/queue/review-screen.tsx";
import { useReviewView } from "../features/queue/use-review-view.ts";
import { useReviewer } from "../features/review/reviewer.tsx";
import { FirstRun } from "../features/runs/first-run.tsx";
import { useProject } from "../paths.ts";
import { LoadingState } from "../ui/states.tsx";
import { NotFoundPage, ProjectFault } from "./fault-pages.tsx";

export function ReviewPage(): ReactNode {
  const project = useProject();
  const [{ runs }] = useReviewView();
  const { data: counts, error, refetch } = useQueueCounts(project, { runs, reviewer: useReviewer() });
  if (runs && isNotFound(error)) {
    const way = { to: reviewPath(project), label: "Review the latest runs" };
    return <NotFoundPage title="Run not found" description={error?.message} way={way} />;
  }
  if (!counts) return error ? <ProjectFault error={error} onRetry={refetch} /> : <LoadingState />;
  return counts.runs.length > 0 ? <ReviewScreen counts={counts} /> : <FirstRun project={project} />;
}

import { ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { isNotFound } from "../api/client.ts";
import { useQueueCounts } from "../api/queue.ts";
import { May } from "../features/access/session.tsx";
import { reviewPath } from "../features/queue/paths.ts";
import { ReviewScreen } from "../features/queue/review-screen.tsx";
import { useReviewView } from "../features/queue/use-review-view.ts";
import { useReviewer } from "../features/review/reviewer.tsx";
import { runsPath, useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { DocumentTitle } from "../ui/page.tsx";
import { EmptyState } from "../ui/states.tsx";
import { NotFoundPage, PendingPage } from "./fault-pages.tsx";

export function ReviewPage(): ReactNode {
  const project = useProject();
  const [{ runs }] = useReviewView();
  const { data: counts, error, refetch } = useQueueCounts(project, { runs, reviewer: useReviewer() });
  if (runs && isNotFound(error)) {
    const way = { to: reviewPath(project), label: "Review the latest runs" };
    return <NotFoundPage title="Run not found" description={error?.message} way={way} />;
  }
  if (!counts) return <PendingPage error={error} onRetry={refetch} />;
  if (counts.runs.length > 0) return <ReviewScreen counts={counts} />;
  return (
    <EmptyState
      icon={ThumbsUp}
      title="Nothing to review yet"
      description="Once an app has been run over some cases, its answers wait here for a thumbs up or down."
    >
      <DocumentTitle>Review</DocumentTitle>
      <May to="write">
        <Button asChild>
          <Link to={runsPath(project)}>Start a first run</Link>
        </Button>
      </May>
    </EmptyState>
  );
}

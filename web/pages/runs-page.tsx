import type { ReactNode } from "react";
import { isNotFound } from "../api/client.ts";
import { useRuns } from "../api/runs.ts";
import { FirstRun } from "../features/runs/first-run.tsx";
import { ReviewNote } from "../features/runs/review-note.tsx";
import { batchesOf, RunList } from "../features/runs/run-list.tsx";
import { summarise } from "../features/runs/summary.ts";
import { useProject } from "../paths.ts";
import { Page } from "../ui/page.tsx";
import { Notice, ShowMore } from "../ui/states.tsx";
import { PendingPage } from "./fault-pages.tsx";

export function RunsPage(): ReactNode {
  const project = useProject();
  const list = useRuns(project);
  const { data: runs, error, refetch, hasNextPage } = list;
  if (!runs || isNotFound(error)) return <PendingPage error={error} onRetry={refetch} />;

  const batches = batchesOf(runs, hasNextPage);
  const [latest] = batches;
  if (!latest) return <FirstRun project={project} />;
  return (
    <Page
      title="Runs"
      summary={
        <>
          Last run: {latest[0].dataset}. {summarise(latest)} <ReviewNote runs={latest} />
        </>
      }
    >
      {error && <Notice tone="warn">This list may be out of date. {error.message}</Notice>}
      <RunList batches={batches} />
      <ShowMore list={list}>Show older runs</ShowMore>
    </Page>
  );
}

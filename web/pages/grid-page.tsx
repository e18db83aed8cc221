import { type ReactNode, useState } from "react";
import { Navigate } from "react-router";
import type { RunDetail } from "../../shared/runs/run.ts";
import { isNotFound } from "../api/client.ts";
import { refreshRuns, useRunDetails } from "../api/runs.ts";
import { Grid } from "../features/grid/grid.tsx";
import { useGridView } from "../features/grid/use-grid-view.ts";
import { ReviewingProvider } from "../features/review/reviewing.tsx";
import { runsPath, useProject } from "../paths.ts";
import { ErrorState, LoadingState } from "../ui/states.tsx";
import { NotFoundPage } from "./fault-pages.tsx";

export function GridPage(): ReactNode {
  const project = useProject();
  const [{ runIds }] = useGridView();
  const { runs, failures } = useRunDetails(project, runIds);

  // While a run is being added, the grid stays on screen with the runs that it had.
  const [shown, setShown] = useState<RunDetail[]>([]);
  if (runs.length + failures.length === runIds.length && shown !== runs) setShown(runs);

  if (runIds.length === 0) return <Navigate to={runsPath(project)} replace />;

  const fault = failures.find((failure) => !isNotFound(failure));
  if (fault) return <ErrorState error={fault} onRetry={() => refreshRuns(project)} />;
  if (failures.length === runIds.length) {
    return (
      <NotFoundPage
        title="Run not found"
        description="This dashboard may be serving another folder’s results: start “thumbwheel serve” where the suite was run. Or the run was deleted, or its project renamed."
        way={{ to: runsPath(project), label: "See all runs" }}
      />
    );
  }

  if (shown.length === 0) return <LoadingState />;
  return (
    <ReviewingProvider>
      <Grid runs={shown} missing={failures.length} />
    </ReviewingProvider>
  );
}

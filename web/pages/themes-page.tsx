import type { ReactNode } from "react";
import { Navigate } from "react-router";
import { isNotFound } from "../api/client.ts";
import { refreshRuns, useRunDetails } from "../api/runs.ts";
import { inboxPath } from "../features/inbox/paths.ts";
import { RunThemes } from "../features/themes/run-themes.tsx";
import { runsPath, useProject } from "../paths.ts";
import { ErrorState, LoadingState } from "../ui/states.tsx";
import { useAddress } from "../ui/use-address.ts";
import { NotFoundPage } from "./fault-pages.tsx";

export function ThemesPage(): ReactNode {
  const project = useProject();
  const id = useAddress().text("run");
  const { runs, failures } = useRunDetails(project, id ? [id] : []);
  const [[run], [failure]] = [runs, failures];
  if (!id) return <Navigate to={`${inboxPath(project)}?show=themes`} replace />;
  if (run) return <RunThemes run={run} />;
  if (!failure) return <LoadingState />;
  if (!isNotFound(failure)) return <ErrorState error={failure} onRetry={() => refreshRuns(project)} />;
  return (
    <NotFoundPage
      title="Run not found"
      description="It may have been deleted, or its project renamed."
      way={{ to: runsPath(project), label: "See all runs" }}
    />
  );
}

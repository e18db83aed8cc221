import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { Navigate } from "react-router";
import type { NamedCheck } from "../../shared/checks/check.ts";
import { shellWord } from "../../shared/shell-words.ts";
import { isNotFound } from "../api/client.ts";
import { refreshRuns, useRunDetails } from "../api/runs.ts";
import { CalibrationScreen } from "../features/calibration/calibration-screen.tsx";
import { calibrationPath } from "../features/calibration/paths.ts";
import { useCalibrationView } from "../features/calibration/use-calibration-view.ts";
import { runsPath, useProject } from "../paths.ts";
import { Command } from "../ui/code.tsx";
import { DocumentTitle } from "../ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "../ui/states.tsx";
import { NotFoundPage } from "./fault-pages.tsx";

export function CalibrationPage(): ReactNode {
  const project = useProject();
  const [view] = useCalibrationView();
  const { runs, failures } = useRunDetails(project, view.run ? [view.run] : []);
  const [[run], [failure]] = [runs, failures];

  if (!view.run) return <Navigate to={runsPath(project)} replace />;
  if (failure && !isNotFound(failure))
    return <ErrorState error={failure} onRetry={() => refreshRuns(project)} />;
  if (failure) {
    const way = { to: runsPath(project), label: "See all runs" };
    return (
      <NotFoundPage
        title="Run not found"
        description="It may have been deleted, or its project renamed."
        way={way}
      />
    );
  }
  if (!run) return <LoadingState />;

  const checks = run.checks.map(({ definition }) => definition as NamedCheck);
  const firstJudge = run.checkTotals.find(({ measurement }) => measurement)?.name;
  const usual = checks.find(({ name }) => name === firstJudge) ?? checks[0];
  if (!usual) {
    return (
      <EmptyState
        icon={Scale}
        title={`Run ${run.number} has no judge`}
        description="Add one to the suite's checks, and score these answers with it. The app is not called again."
      >
        <DocumentTitle>Calibration</DocumentTitle>
        <Command>{`thumbwheel rescore ${run.id} ${shellWord(run.suiteFile ?? "SUITE")}`}</Command>
      </EmptyState>
    );
  }
  const check = view.check === undefined ? usual : checks.find(({ name }) => name === view.check);
  if (!check) {
    const way = { to: calibrationPath(project, run.id, usual.name), label: `See “${usual.name}”` };
    return (
      <NotFoundPage
        title="Check not found"
        description={`Run ${run.number} has no check “${view.check}”.`}
        way={way}
      />
    );
  }
  return <CalibrationScreen key={`${run.id} ${check.name}`} run={run} check={check} />;
}

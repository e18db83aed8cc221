import { type ReactNode, useState } from "react";
import type { Series } from "../../shared/analysis/trend.ts";
import { formatCount, versionLabel } from "../../shared/format.ts";
import { useSeries, useTrend } from "../api/trends.ts";
import { BeforeRuns } from "../features/overview/before-runs.tsx";
import styles from "../features/overview/overview.module.css";
import { Promoted } from "../features/overview/promoted.tsx";
import { SeriesCard } from "../features/overview/series-card.tsx";
import { Tasks } from "../features/overview/tasks.tsx";
import { leadFigure } from "../features/trends/figures.ts";
import { latestOf } from "../features/trends/points.ts";
import { RECENT_RUNS, searchOf } from "../features/trends/use-trend-view.ts";
import { useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { LoadingState } from "../ui/states.tsx";
import { ProjectFault } from "./fault-pages.tsx";

const SERIES_AT_ONCE = 6;

function LastRun({ series }: { series: Series }): ReactNode {
  const { data: trend } = useTrend(useProject(), series, "all", RECENT_RUNS, "rates");
  const latest = trend && latestOf(trend.points);
  if (!trend || !latest) return "\u00a0";
  const app = versionLabel(latest);
  const cases = `${series.dataset}${series.tags.length > 0 ? ` (${series.tags.join(", ")})` : ""}`;
  if (latest.status === "running") return `${app} is running over ${cases}.`;
  const reading = leadFigure(trend.by).read(latest);
  if (!reading) return `No check or reviewer has scored ${app} on ${cases} yet.`;
  return trend.by === "checks"
    ? `${app} passed ${reading.basis} in its last run over ${cases}.`
    : `Reviewers approved ${reading.basis} of the answers of ${app} on ${cases}.`;
}

export function OverviewPage(): ReactNode {
  const project = useProject();
  const [most, setMost] = useState(SERIES_AT_ONCE);
  const { data: all, error, refetch } = useSeries(project);
  if (!all) return error ? <ProjectFault error={error} onRetry={refetch} /> : <LoadingState />;
  const [latest] = all;
  if (!latest) return <BeforeRuns />;

  const shown = all.slice(0, most);
  return (
    <Page title="Overview" summary={<LastRun key={searchOf(latest)} series={latest} />}>
      <h2 className={styles.heading}>Needs you</h2>
      <Tasks series={shown} />
      <Promoted />
      <h2 className={styles.heading}>Apps</h2>
      {shown.map((series) => (
        <SeriesCard key={searchOf(series)} series={series} />
      ))}
      {all.length > most && (
        <Button onClick={() => setMost(most + SERIES_AT_ONCE)}>
          Show more of the {formatCount(all.length - most)} others
        </Button>
      )}
    </Page>
  );
}

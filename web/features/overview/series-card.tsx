import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Series } from "../../../shared/analysis/trend.ts";
import { formatInterval, plural } from "../../../shared/format.ts";
import { useTrend } from "../../api/trends.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Pending } from "../../ui/states.tsx";
import { Faint, Time } from "../../ui/text.tsx";
import { JudgeMarks } from "../runs/check-rates.tsx";
import { Chart } from "../trends/chart.tsx";
import { leadFigure } from "../trends/figures.ts";
import { LatestComparison } from "../trends/latest-comparison.tsx";
import { comparisonPath, latestOf, seriesTitle } from "../trends/points.ts";
import { RECENT_RUNS, trendPath } from "../trends/use-trend-view.ts";
import styles from "./overview.module.css";

function Standing({ series }: { series: Series }): ReactNode {
  const project = useProject();
  const { data: trend, error, refetch } = useTrend(project, series, "all", RECENT_RUNS, "rates");
  const latest = trend && latestOf(trend.points);
  if (!trend || !latest) return <Pending error={error} onRetry={refetch} rows={3} />;
  const figure = leadFigure(trend.by);
  const reading = figure.read(latest);
  return (
    <>
      <div className={styles.standing}>
        <h3>
          {seriesTitle(series)}{" "}
          <Faint>
            · {plural(series.runs, "run")}, the last <Time value={series.lastRunAt} />
          </Faint>
        </h3>
        {reading?.interval && (
          <p className={styles.rate}>
            <strong>{figure.format(reading.value)}</strong>{" "}
            <Faint>
              ({formatInterval(reading.interval)}) · {reading.basis}{" "}
              {trend.by === "checks" ? "passed" : "approved"} in v{latest.version}
            </Faint>
          </p>
        )}
        <p>
          <LatestComparison point={latest} by={trend.by} /> <JudgeMarks runId={latest.id} />
        </p>
        <div className={styles.links}>
          <Button asChild>
            <Link to={comparisonPath(project, latest)}>
              {latest.base ? "See side by side" : "See the answers"}
            </Link>
          </Button>
          <Button asChild variant="quiet">
            <Link to={trendPath(project, series)}>Trends</Link>
          </Button>
        </div>
      </div>
      {trend.points.some(figure.read) && <Chart figure={figure} points={trend.points} />}
    </>
  );
}

/** How one app is doing on one dataset, and what its last version changed. */
export function SeriesCard({ series }: { series: Series }): ReactNode {
  return (
    <section aria-label={seriesTitle(series)} className={styles.series}>
      <Standing series={series} />
    </section>
  );
}

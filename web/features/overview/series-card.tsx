import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Series } from "../../../shared/analysis/trend.ts";
import { formatInterval, plural } from "../../../shared/format.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import layout from "../../ui/layout.module.css";
import { Pending } from "../../ui/states.tsx";
import { Faint, Time } from "../../ui/text.tsx";
import { JudgeMarks } from "../runs/check-rates.tsx";
import { Chart } from "../trends/chart.tsx";
import { leadFigure } from "../trends/figures.ts";
import { LatestComparison } from "../trends/latest-comparison.tsx";
import { comparisonPath, seriesTitle } from "../trends/points.ts";
import { trendPath } from "../trends/use-trend-view.ts";
import styles from "./overview.module.css";
import { useStanding } from "./use-standing.ts";

function Standing({ series }: { series: Series }): ReactNode {
  const project = useProject();
  const { trend, latest, error, refetch } = useStanding(series);
  if (!trend || !latest) return <Pending error={error} onRetry={refetch} rows={3} />;
  const figure = leadFigure(trend.by);
  const reading = figure.read(latest);
  return (
    <>
      <div className={styles.standing}>
        <h3>
          {seriesTitle(series)}{" "}
          <Faint>
            · {plural(series.runs, "run")} · last run <Time value={series.lastRunAt} />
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
          <LatestComparison point={latest} by={trend.by} brief /> <JudgeMarks runId={latest.id} />
        </p>
        <div className={layout.row}>
          <Button asChild>
            <Link to={comparisonPath(project, latest)}>
              {latest.base ? "Open side by side" : "Open the answers"}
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

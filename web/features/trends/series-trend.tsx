import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { Series, TrendPoint } from "../../../shared/analysis/trend.ts";
import { plural } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { useTrend } from "../../api/trends.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuChoice } from "../../ui/menu.tsx";
import { Heading, Page } from "../../ui/page.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Pending } from "../../ui/states.tsx";
import { JudgeMarks } from "../runs/check-rates.tsx";
import { ChartCard } from "./chart-card.tsx";
import { APPROVAL, COST, checkFigure, type Figure, LATENCY, leadFigure, PASS_RATE } from "./figures.ts";
import { HeatMap } from "./heat-map.tsx";
import { LatestComparison } from "./latest-comparison.tsx";
import { latestOf, seriesTitle } from "./points.ts";
import { SourceSwitch } from "./source-switch.tsx";
import styles from "./trends.module.css";
import { RECENT_RUNS, searchOf, trendPath, useTrendView } from "./use-trend-view.ts";

interface SeriesProps {
  series: Series;
  all: Series[];
}

function SeriesMenu({ series, all }: SeriesProps): ReactNode {
  const project = useProject();
  const navigate = useNavigate();
  return (
    <Menu
      align="start"
      trigger={
        <Button>
          {seriesTitle(series)}
          <ChevronDown />
        </Button>
      }
    >
      {all.map((one) => (
        <MenuChoice
          key={searchOf(one)}
          checked={one === series}
          onSelect={() => navigate(trendPath(project, one))}
        >
          {seriesTitle(one)}
        </MenuChoice>
      ))}
    </Menu>
  );
}

const MOST_CHANGES = 5;

function ChartKey({ figure, points }: { figure: Figure; points: TrendPoint[] }): ReactNode {
  const changed = points.slice(1).filter((point) => figure.changes(point).length > 0);
  return (
    <div className={styles.key}>
      <p>
        The band is the 95% interval. Choose a point to compare it with the version before.
        {points.some(({ status }) => status !== "finished") && " A hollow point has not finished."}
      </p>
      {changed.slice(-MOST_CHANGES).map((point) => (
        <p key={point.id}>
          ◆ Before v{point.version}, run {point.number}. {figure.changes(point).join(". ")}.
        </p>
      ))}
    </div>
  );
}

export function SeriesTrend({ series, all }: SeriesProps): ReactNode {
  const [view, change] = useTrendView();
  const { data: trend, error, refetch } = useTrend(useProject(), series, view.cases, view.last);
  const latest = trend && latestOf(trend.points);
  if (!trend || !latest) return <Pending error={error} onRetry={refetch} />;

  const { points } = trend;
  const by = view.by ?? trend.by;
  const lead = leadFigure(by);
  const checks = [...new Set(points.toReversed().flatMap((point) => point.checks.map(({ name }) => name)))];
  const others = [PASS_RATE, APPROVAL, COST, LATENCY].filter(
    (figure) => figure !== lead && points.some(figure.read),
  );
  const hasChanged = points.slice(1).some(({ datasetChange }) => datasetChange !== null);
  const results = points.reduce(
    (sum, { passed, failed, errors, unscored }) => sum + passed + failed + errors + unscored,
    0,
  );

  return (
    <Page
      title="Trends"
      summary={
        <>
          <LatestComparison point={latest} by={by} /> {by === "checks" && <JudgeMarks runId={latest.id} />}
        </>
      }
      actions={<SourceSwitch value="runs" />}
    >
      <div className={styles.toolbar}>
        <SeriesMenu series={series} all={all} />
        <Segments
          label="Go by"
          options={[
            { value: "checks", label: "By checks" },
            { value: "reviews", label: "By reviews" },
          ]}
          value={by}
          onChange={(by) => change({ by })}
        />
        {(hasChanged || view.cases === "common") && (
          <Segments
            label="Cases"
            options={[
              { value: "all", label: "Each run's cases" },
              {
                value: "common",
                label: "Common cases",
                count: trend.commonCases,
                hint: "Only the cases that every run covers, so that new, harder cases do not look like a worse app",
              },
            ]}
            value={view.cases}
            onChange={(cases) => change({ cases })}
          />
        )}
        {series.runs > RECENT_RUNS && (
          <Segments
            label="Runs"
            options={[RECENT_RUNS, LIMITS.runsInTrend].map((last) => ({
              value: String(last),
              label: last < series.runs ? `Last ${last} runs` : `All ${plural(series.runs, "run")}`,
            }))}
            value={String(view.last)}
            onChange={(last) => change({ last: Number(last) })}
          />
        )}
      </div>
      <ChartCard
        large
        figure={lead}
        points={points}
        missing={by === "checks" ? "No check scored these runs." : "No answer has been reviewed yet."}
      >
        {points.some(lead.read) && <ChartKey figure={lead} points={points} />}
      </ChartCard>
      {others.length > 0 && (
        <div className={styles.cards}>
          {others.map((figure) => (
            <ChartCard key={figure.title} figure={figure} points={points} />
          ))}
        </div>
      )}
      {/* A single check that counts would repeat the pass rate. */}
      {checks.length > (points.some(PASS_RATE.read) ? 1 : 0) && (
        <>
          <Heading>By check</Heading>
          <div className={styles.cards}>
            {checks.map((name) => (
              <ChartCard key={name} figure={checkFigure(name)} points={points}>
                <JudgeMarks runId={latest.id} check={name} />
              </ChartCard>
            ))}
          </div>
        </>
      )}
      <Heading>By case</Heading>
      <HeatMap
        query={{ series, by, results, last: view.last, course: view.course }}
        onCourse={(course) => change({ course })}
      />
    </Page>
  );
}

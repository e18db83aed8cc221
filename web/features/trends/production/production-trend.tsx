import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { ProductionTrend as Trend } from "../../../../shared/analysis/production-trend.ts";
import { formatCount, plural } from "../../../../shared/format.ts";
import { useProductionTrend } from "../../../api/trends.ts";
import { projectPath, useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { Heading, Page } from "../../../ui/page.tsx";
import { Segments } from "../../../ui/segments.tsx";
import { EmptyState, Pending } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { LiveTrend } from "../../live/live-trend.tsx";
import { SourceSwitch } from "../source-switch.tsx";
import trendStyles from "../trends.module.css";
import { DayCard } from "./day-card.tsx";
import styles from "./production.module.css";
import { VersionTable } from "./version-table.tsx";
import { formatDay, LOCAL_ZONE, SPANS, useProductionView } from "./view.ts";

function summaryOf({ total: { logs, up, down } }: Trend, period: string): string {
  const rated = `Users gave ${plural(up, "thumb")} up and ${formatCount(down)} down.`;
  return `${plural(logs, "log")} in ${period}. ${up + down > 0 ? rated : "No user has given feedback on them."}`;
}

function Figures({ trend }: { trend: Trend }): ReactNode {
  const project = useProject();
  const [view] = useProductionView();
  const { total, days, versions, awaitingLog } = trend;
  const span = { start: days[0]?.start ?? "", end: days.at(-1)?.end ?? "" };
  return (
    <>
      <DayCard trend={trend} figure="logs" />
      <LiveTrend query={view} />
      <Heading>Feedback</Heading>
      {total.up + total.down > 0 ? (
        <>
          <p className={styles.caveat}>
            <strong>A thumbs-down rate from end users is not a failure rate.</strong> It comes from{" "}
            {plural(total.up + total.down, "rating")}, and people choose which answers to rate. The 95%
            intervals allow for chance, not for that choice.
          </p>
          <div className={trendStyles.cards}>
            <DayCard trend={trend} figure="up" />
            <DayCard trend={trend} figure="down" />
            <DayCard trend={trend} figure="downRate" />
          </div>
        </>
      ) : (
        <div className={trendStyles.toolbar}>
          <Faint>A thumbs-down in your app can become a test case.</Faint>
          <Button asChild>
            <Link to={`${projectPath(project)}/settings`}>Add the thumbs to your app</Link>
          </Button>
        </div>
      )}
      <p className={trendStyles.key}>
        Feedback counts on the day of its log.
        {awaitingLog > 0 && ` Left out: ${plural(awaitingLog, "rating")} whose log has not arrived.`}
      </p>
      <Heading>By app version</Heading>
      <VersionTable versions={versions} span={span} />
    </>
  );
}

function NoLogs({
  lastLogDay,
  onShow,
}: {
  lastLogDay: string | null;
  onShow: (day: string) => void;
}): ReactNode {
  const project = useProject();
  return lastLogDay ? (
    <EmptyState
      icon={Activity}
      title="No logs on these days"
      description={`The newest is from ${formatDay(lastLogDay, "full")}.`}
    >
      <Button onClick={() => onShow(lastLogDay)}>Show the days up to then</Button>
    </EmptyState>
  ) : (
    <EmptyState
      icon={Activity}
      title="No production logs yet"
      description="Once your app logs its answers, their volume and their feedback show here, by day and by version."
    >
      <Button asChild>
        <Link to={`${projectPath(project)}/logs`}>Send a first log</Link>
      </Button>
    </EmptyState>
  );
}

export function ProductionTrend(): ReactNode {
  const [view, change] = useProductionView();
  const { data: trend, error, refetch } = useProductionTrend(useProject(), view);
  if (!trend) return <Pending error={error} onRetry={refetch} />;

  const { length } = trend.days;
  const period = view.lastDay
    ? `the ${length} days up to ${formatDay(view.lastDay, "full")}`
    : `the last ${length} days`;
  const zones = [...new Set([LOCAL_ZONE, "UTC", view.timeZone])];
  return (
    <Page
      title="Trends"
      summary={trend.total.logs > 0 && summaryOf(trend, period)}
      actions={<SourceSwitch value="production" />}
    >
      {trend.lastLogDay && (
        <div className={trendStyles.toolbar}>
          <Segments
            label="Period"
            options={SPANS.map((days) => ({ value: String(days), label: `${days} days` }))}
            value={String(view.days)}
            onChange={(days) => change({ days: Number(days) })}
          />
          {view.lastDay && <Button onClick={() => change({ lastDay: undefined })}>Up to today</Button>}
          <div className={styles.zone}>
            <Faint>Days in {zones.length === 1 && view.timeZone}</Faint>
            {zones.length > 1 && (
              <Segments
                label="Time zone"
                options={zones.map((zone) => ({ value: zone, label: zone.replaceAll("_", " ") }))}
                value={view.timeZone}
                onChange={(timeZone) => change({ timeZone })}
              />
            )}
          </div>
        </div>
      )}
      {trend.total.logs > 0 ? (
        <Figures trend={trend} />
      ) : (
        <NoLogs lastLogDay={trend.lastLogDay} onShow={(lastDay) => change({ lastDay })} />
      )}
    </Page>
  );
}

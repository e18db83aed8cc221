import { type ReactNode, useState } from "react";
import { useSeries } from "../api/trends.ts";
import { BeforeRuns } from "../features/overview/before-runs.tsx";
import { LastRun } from "../features/overview/last-run.tsx";
import { Promoted } from "../features/overview/promoted.tsx";
import { SeriesCard } from "../features/overview/series-card.tsx";
import { Tasks } from "../features/overview/tasks.tsx";
import { searchOf } from "../features/trends/use-trend-view.ts";
import { useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import { Heading, Page } from "../ui/page.tsx";
import { PendingPage } from "./fault-pages.tsx";

const SERIES_AT_ONCE = 6;

export function OverviewPage(): ReactNode {
  const project = useProject();
  const [most, setMost] = useState(SERIES_AT_ONCE);
  const { data: all, error, refetch } = useSeries(project);
  if (!all) return <PendingPage error={error} onRetry={refetch} />;
  const [latest] = all;
  if (!latest) return <BeforeRuns />;

  const shown = all.slice(0, most);
  return (
    <Page title="Overview" summary={<LastRun key={searchOf(latest)} series={latest} />}>
      <Tasks series={shown} />
      <Heading>Apps</Heading>
      {shown.map((series) => (
        <SeriesCard key={searchOf(series)} series={series} />
      ))}
      {all.length > most && <Button onClick={() => setMost(most + SERIES_AT_ONCE)}>Show more apps</Button>}
      <Promoted />
    </Page>
  );
}

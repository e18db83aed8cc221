import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { useSeries } from "../api/trends.ts";
import { FirstRun } from "../features/runs/first-run.tsx";
import { ProductionTrend } from "../features/trends/production/production-trend.tsx";
import { SeriesTrend } from "../features/trends/series-trend.tsx";
import { SourceSwitch } from "../features/trends/source-switch.tsx";
import { searchOf } from "../features/trends/use-trend-view.ts";
import { useProject } from "../paths.ts";
import { Page } from "../ui/page.tsx";
import { NotFoundPage, PendingPage } from "./fault-pages.tsx";

export function TrendsPage(): ReactNode {
  const project = useProject();
  const [params] = useSearchParams();
  const { data: all, error, refetch } = useSeries(project);
  if (!all) return <PendingPage error={error} onRetry={refetch} />;
  if ((params.get("view") ?? (all.length > 0 ? "runs" : "production")) === "production")
    return <ProductionTrend />;
  if (all.length === 0) {
    return (
      <Page title="Trends" actions={<SourceSwitch value="runs" />}>
        <FirstRun project={project} />
      </Page>
    );
  }

  const series = all.find(
    ({ dataset, app, tags }) =>
      !params.has("app") ||
      (dataset === params.get("dataset") &&
        app === params.get("app") &&
        tags.join() === (params.get("tags") ?? "")),
  );
  if (!series) {
    return (
      <NotFoundPage
        title="No such trend"
        description="Its runs may have been deleted, or its dataset renamed or archived."
      />
    );
  }
  return <SeriesTrend key={searchOf(series)} series={series} all={all} />;
}

import type { ReactNode } from "react";
import { formatCount, plural } from "../../../shared/format.ts";
import { useProductionTrend } from "../../api/trends.ts";
import { useProject } from "../../paths.ts";
import { Page } from "../../ui/page.tsx";
import { Pending } from "../../ui/states.tsx";
import { FirstRun } from "../runs/first-run.tsx";
import { LOCAL_ZONE } from "../trends/production/view.ts";
import { Promoted } from "./promoted.tsx";
import { Tasks } from "./tasks.tsx";

const DAYS = 30;

/** The overview of a project that has no run, and may have production logs. */
export function BeforeRuns(): ReactNode {
  const project = useProject();
  const { data: trend, error, refetch } = useProductionTrend(project, { days: DAYS, timeZone: LOCAL_ZONE });
  if (!trend) return <Pending error={error} onRetry={refetch} />;
  if (trend.lastLogDay === null) return <FirstRun project={project} />;
  const { logs, up, down } = trend.total;
  const rated = up + down > 0 ? `, with ${plural(up, "thumb")} up and ${formatCount(down)} down` : "";
  return (
    <Page title="Overview" summary={`${plural(logs, "production log")} in the last ${DAYS} days${rated}.`}>
      <Tasks series={[]} />
      <Promoted />
      <FirstRun project={project} />
    </Page>
  );
}

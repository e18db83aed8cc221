import { Pencil, Play, Rocket, TrendingUp } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { AppSummary } from "../../../shared/apps/app-editor.ts";
import type { Story } from "../../../shared/feedback/case-story.ts";
import { useApps } from "../../api/apps.ts";
import { useRuns } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { May } from "../access/session.tsx";
import { appPath, PRODUCTION } from "../apps/paths.ts";
import { trendPath } from "../trends/use-trend-view.ts";

function stepFor(project: string, { state, events, dataset }: Story, { name, kind, labels }: AppSummary) {
  const key = { project, app: name };
  const fixedIn = events.findLast((event) => event.kind === "fixed")?.version;
  const released = labels.find(({ label }) => label === PRODUCTION)?.version;
  if (fixedIn !== undefined && (state === "fixed" || state === "passing")) {
    if (released !== undefined && released >= fixedIn)
      return {
        Icon: TrendingUp,
        words: `v${released} is released: see the trend`,
        to: trendPath(project, { dataset, app: name, tags: [] }),
      };
    if (kind !== "model" && released === undefined) return undefined;
    return {
      Icon: Rocket,
      words: `Release the fix in ${name} v${fixedIn}`,
      to: `${appPath(key, "versions")}?version=${fixedIn}`,
    };
  }
  if (kind !== "model") return undefined;
  if (state === "waiting" && events.length === 0)
    return { Icon: Play, words: `Run it in ${name}`, to: `${appPath(key)}?show=cases` };
  if (state === "failing" || state === "broken")
    return { Icon: Pencil, words: `Fix it in ${name}`, to: appPath(key) };
  return undefined;
}

function StepLink({ story }: { story: Story }): ReactNode {
  const project = useProject();
  const lastRun = useRuns(project, story.dataset).data?.[0];
  const wanted = (story.events.at(-1) ?? lastRun)?.app;
  const owner = useApps(project).data?.find(({ name }) => name === (wanted ?? story.dataset));
  const step = owner && stepFor(project, story, owner);
  return (
    step && (
      <div>
        <Button asChild>
          <Link to={step.to}>
            <step.Icon /> {step.words}
          </Link>
        </Button>
      </div>
    )
  );
}

/** Leads a promoted case on to a run, a fix, a release and the trend, where the dashboard can do that. */
export function NextStep({ story }: { story: Story }): ReactNode {
  return (
    <May to="write">
      <StepLink story={story} />
    </May>
  );
}

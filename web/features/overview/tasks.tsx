import {
  ChevronRight,
  CircleCheck,
  CirclePause,
  Inbox,
  type LucideIcon,
  Split,
  ThumbsUp,
  TrendingDown,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Series } from "../../../shared/analysis/trend.ts";
import { formatCount, plural, versionLabel } from "../../../shared/format.ts";
import { useComparison } from "../../api/comparisons.ts";
import { useInboxCounts, useStories } from "../../api/inbox.ts";
import { useQueueCounts } from "../../api/queue.ts";
import { gridPath, runsPath, useProject } from "../../paths.ts";
import { Heading } from "../../ui/page.tsx";
import { Faint } from "../../ui/text.tsx";
import { useMay } from "../access/session.tsx";
import { inboxPath, storiesPath } from "../inbox/paths.ts";
import { reviewPath } from "../queue/paths.ts";
import { comparisonPath } from "../trends/points.ts";
import { searchOf } from "../trends/use-trend-view.ts";
import styles from "./overview.module.css";
import { useStanding } from "./use-standing.ts";

interface TaskProps {
  icon: LucideIcon;
  to: string;
  action?: string;
  children: ReactNode;
}

function Task({ icon: Icon, to, action = "Open", children }: TaskProps): ReactNode {
  return (
    <li>
      <Link to={to}>
        <Icon />
        <span>{children}</span>
        <span className={styles.action}>
          <span>{action}</span>
          <ChevronRight />
        </span>
      </Link>
    </li>
  );
}

function SeriesTasks({ series }: { series: Series }): ReactNode {
  const project = useProject();
  const { trend, latest } = useStanding(series);
  const pair = latest?.base && latest.status !== "running" ? ([latest.base, latest] as const) : undefined;
  const regressed = useComparison(project, pair, trend?.by).data?.regressed ?? 0;
  const last = trend?.points.at(-1);
  if (!latest || !last) return null;
  const where = <Faint>{series.dataset}</Faint>;
  return (
    <>
      {regressed > 0 && (
        <Task icon={TrendingDown} to={`${comparisonPath(project, latest)}&filter=regressed`}>
          {plural(regressed, "case")} regressed in {versionLabel(latest)}. {where}
        </Task>
      )}
      {latest.errors > 0 && (
        <Task icon={TriangleAlert} to={`${gridPath(project, [latest])}&filter=errors`}>
          {versionLabel(latest)} had {plural(latest.errors, "error")}. {where}
        </Task>
      )}
      {last.status === "stopped" && (
        <Task icon={CirclePause} to={gridPath(project, [last])}>
          Run {last.number} of {versionLabel(last)} stopped early. {where}
        </Task>
      )}
    </>
  );
}

function InboxTasks(): ReactNode {
  const project = useProject();
  const mayTriage = useMay("review");
  const { open = 0, powerUsers = 0 } = useInboxCounts(project).data ?? {};
  const broken = useStories(project, { limit: 1 }).data?.counts.broken ?? 0;
  return (
    <>
      {open > 0 && (
        <Task icon={Inbox} to={inboxPath(project)} action={mayTriage ? "Triage" : undefined}>
          {plural(open, "reported chat waits", "reported chats wait")} in the inbox.{" "}
          {powerUsers > 0 && <Faint>{formatCount(powerUsers)} from power users.</Faint>}
        </Task>
      )}
      {broken > 0 && (
        <Task icon={TrendingDown} to={storiesPath(project, "broken")}>
          {plural(broken, "complaint that was fixed is", "complaints that were fixed are")} broken again.
        </Task>
      )}
    </>
  );
}

/** What waits for a person. */
export function Tasks({ series }: { series: Series[] }): ReactNode {
  const project = useProject();
  const { data: counts } = useQueueCounts(project);
  const mayReview = useMay("review");
  const title = mayReview ? "Needs you" : "Needs attention";
  return (
    <>
      <Heading>{title}</Heading>
      <ul aria-label={title} className={styles.tasks}>
        <InboxTasks />
        {counts && counts.waiting > 0 ? (
          <Task
            icon={ThumbsUp}
            to={mayReview ? reviewPath(project) : runsPath(project)}
            action={mayReview ? "Review" : undefined}
          >
            {plural(counts.waiting, "answer awaits", "answers await")} review.{" "}
            {counts.carried > 0 && <Faint>{plural(counts.carried, "verdict")} carried over.</Faint>}
          </Task>
        ) : (
          <li>
            <p>
              <CircleCheck />
              <Faint>{counts ? "No answer awaits review." : "Counting the answers to review…"}</Faint>
            </p>
          </li>
        )}
        {mayReview && counts && counts.disputed > 0 && (
          <Task icon={Split} to={reviewPath(project, "disagreements")} action="Settle">
            Reviewers disagree on {plural(counts.disputed, "answer")}.
          </Task>
        )}
        {series.map((one) => (
          <SeriesTasks key={searchOf(one)} series={one} />
        ))}
      </ul>
    </>
  );
}

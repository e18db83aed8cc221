import { X } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { useNavigate } from "react-router";
import type { StoryState } from "../../shared/feedback/case-story.ts";
import type { InboxCounts, InboxState } from "../../shared/feedback/inbox.ts";
import { formatCount, plural } from "../../shared/format.ts";
import { useInboxCounts, useStories } from "../api/inbox.ts";
import styles from "../features/inbox/inbox.module.css";
import { ReportList } from "../features/inbox/report-list.tsx";
import { StoryList } from "../features/inbox/story-list.tsx";
import { LiveLink } from "../features/live/live-link.tsx";
import { LOOKS, summaryOf, totalOf } from "../features/stories/words.ts";
import { useProject } from "../paths.ts";
import { Button } from "../ui/button.tsx";
import layout from "../ui/layout.module.css";
import { DocumentTitle } from "../ui/page.tsx";
import { Segments } from "../ui/segments.tsx";
import { LoadingState } from "../ui/states.tsx";
import { useAddress } from "../ui/use-address.ts";
import { PendingPage } from "./fault-pages.tsx";

const InboxThemes = lazy(() => import("../features/themes/inbox-themes.tsx"));

function OpenSummary({ counts: { open, powerUsers } }: { counts: InboxCounts }): ReactNode {
  if (open === 0) return "No thumbs-down, flag or failed check is waiting.";
  return (
    <>
      <strong>{plural(open, "chat")} to triage</strong>
      {powerUsers > 0 && `, ${formatCount(powerUsers)} from power users first`}.
    </>
  );
}

export function InboxPage(): ReactNode {
  const project = useProject();
  const { oneOf } = useAddress();
  const navigate = useNavigate();
  const { data: counts, error, refetch } = useInboxCounts(project);
  const stories = useStories(project, { limit: 1 }).data?.counts;
  if (!counts) return <PendingPage error={error} onRetry={refetch} />;

  const show = oneOf("show", ["themes", "promoted", "dismissed"] as const) ?? "open";
  const state = oneOf("state", Object.keys(stories ?? {}) as StoryState[]);
  const summaries: Record<InboxState, ReactNode> = {
    open: <OpenSummary counts={counts} />,
    promoted: stories && (totalOf(stories) > 0 ? summaryOf(stories) : "No chat has become a case yet."),
    dismissed: "A dismissed chat comes back if it is reported again.",
  };
  return (
    <div className={styles.screen}>
      <DocumentTitle>Inbox</DocumentTitle>
      <h1 className={layout.unseen}>Inbox</h1>
      <div className={styles.toolbar}>
        <Segments<InboxState | "themes">
          label="Show"
          value={show}
          options={[
            { value: "open", label: "Open", count: counts.open },
            { value: "themes", label: "Themes" },
            { value: "promoted", label: "Promoted", count: stories && totalOf(stories) },
            { value: "dismissed", label: "Dismissed", count: counts.dismissed },
          ]}
          onChange={(chosen) => navigate({ search: chosen === "open" ? "" : `show=${chosen}` })}
        />
        {state && (
          <Button small title="Show all promoted cases" onClick={() => navigate({ search: `show=${show}` })}>
            {LOOKS[state].label} <X />
          </Button>
        )}
        <LiveLink className={styles.live} />
      </div>
      {show !== "themes" && <p className={styles.summary}>{summaries[show]}</p>}
      {show === "themes" ? (
        <Suspense>
          <InboxThemes />
        </Suspense>
      ) : show === "promoted" ? (
        <div className={styles.content}>
          {stories ? <StoryList key={state} state={state} /> : <LoadingState />}
        </div>
      ) : (
        <ReportList key={show} state={show} />
      )}
    </div>
  );
}

import { ArrowUpRight, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import type { Story, StoryState } from "../../../shared/feedback/case-story.ts";
import { useStories } from "../../api/inbox.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { PlainText } from "../../ui/model-text.tsx";
import { EmptyState, Pending } from "../../ui/states.tsx";
import { May } from "../access/session.tsx";
import { datasetPath } from "../datasets/paths.ts";
import card from "../queue/card.module.css";
import { Part } from "../queue/question.tsx";
import { StoryBadge, Timeline } from "../stories/timeline.tsx";
import styles from "./inbox.module.css";
import { NextStep } from "./next-step.tsx";
import { Panes, Row } from "./panes.tsx";
import { inboxPath, storiesPath } from "./paths.ts";
import { useCursor } from "./use-cursor.ts";

// A dataset's name holds no slash.
const keyOf = ({ dataset, caseId }: Story): string => `${dataset}/${caseId}`;

function StoryCard({ story }: { story: Story }): ReactNode {
  const { dataset, caseId, input } = story;
  return (
    <article className={card.card}>
      <header className={card.about}>
        <StoryBadge story={story} />
        <span>{dataset}</span>
        <May to="read">
          <Link to={datasetPath({ project: useProject(), dataset }, caseId)} className={styles.link}>
            Open the case <ArrowUpRight />
          </Link>
        </May>
      </header>
      <Part label="Input">
        <div className={card.question} data-short={input.length < 200}>
          <PlainText text={input} />
        </div>
      </Part>
      <Part label="Story">
        <Timeline story={story} />
      </Part>
      <NextStep story={story} />
    </article>
  );
}

/** The promoted cases, with those that need a person first. */
export function StoryList({ state }: { state: StoryState | undefined }): ReactNode {
  const project = useProject();
  const navigate = useNavigate();
  const query = useStories(project, { state });
  const stories = query.data?.items ?? [];
  const cursor = useCursor(stories, keyOf, "case", query);
  const { current } = cursor;
  if (!query.data) return <Pending error={query.error} onRetry={query.refetch} />;
  if (stories.length === 0) {
    return (
      <EmptyState
        icon={FlaskConical}
        title={state ? "No case stands there" : "No promoted cases yet"}
        description="Promote a chat, and its case shows here which version fixed it and whether it stayed fixed."
      >
        <Button onClick={() => navigate(state ? storiesPath(project) : inboxPath(project))}>
          {state ? "Show all promoted cases" : "Go to the open ones"}
        </Button>
      </EmptyState>
    );
  }
  const rows = stories.map((story) => (
    <Row
      key={keyOf(story)}
      title={story.input}
      isCurrent={story === current}
      onOpen={() => cursor.open(story)}
    >
      <StoryBadge story={story} />
      <span className={styles.gist}>{story.dataset}</span>
    </Row>
  ));
  return (
    <Panes
      label="Promoted cases"
      isOpen={cursor.isOpen}
      onBack={cursor.close}
      onMore={query.hasNextPage ? () => query.fetchNextPage() : undefined}
      rows={rows}
      item={current && <StoryCard story={current} />}
      itemKey={current && keyOf(current)}
      dock={null}
    />
  );
}

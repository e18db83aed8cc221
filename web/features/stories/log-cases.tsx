import { FlaskConical } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Link } from "react-router";
import { useStories } from "../../api/inbox.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { DrawerSection } from "../../ui/drawer.tsx";
import { Faint } from "../../ui/text.tsx";
import { useMay } from "../access/session.tsx";
import { datasetPath } from "../datasets/paths.ts";
import styles from "./stories.module.css";
import { StoryBadge } from "./timeline.tsx";

const PromoteDialog = lazy(async () => ({
  default: (await import("../inbox/promotion/promote-dialog.tsx")).PromoteDialog,
}));

/** In a log's drawer: the cases that it has become, and the way to make one. */
export function LogCases({ logId, app }: { logId: string; app: string | null }): ReactNode {
  const project = useProject();
  const stories = useStories(project, { logId }).data?.items;
  const [isPromoting, setPromoting] = useState(false);
  const promote = useMay("review") && (
    <Button small variant="quiet" onClick={() => setPromoting(true)}>
      <FlaskConical /> Promote
    </Button>
  );
  return (
    <DrawerSection title="Cases" actions={promote}>
      {stories?.length === 0 && <Faint>No case tests this yet.</Faint>}
      {stories?.map((story) => (
        <Link
          key={story.dataset}
          to={datasetPath({ project, dataset: story.dataset }, story.caseId)}
          className={styles.linked}
        >
          <span>
            {story.dataset} <Faint>{story.input}</Faint>
          </span>
          <StoryBadge story={story} />
        </Link>
      ))}
      {isPromoting && (
        <Suspense>
          <PromoteDialog logIds={[logId]} app={app} onClose={() => setPromoting(false)} />
        </Suspense>
      )}
    </DrawerSection>
  );
}

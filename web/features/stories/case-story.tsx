import type { ReactNode } from "react";
import { useStories } from "../../api/inbox.ts";
import { DrawerSection } from "../../ui/drawer.tsx";
import { useDatasetKey } from "../datasets/paths.ts";
import { NextStep } from "../inbox/next-step.tsx";
import styles from "./stories.module.css";
import { StoryBadge, Timeline } from "./timeline.tsx";

/** In a case's drawer. Nothing for a case that no log is linked to. */
export function CaseStory({ caseId }: { caseId: string }): ReactNode {
  const { project, dataset } = useDatasetKey();
  const story = useStories(project, { dataset, caseId }).data?.items[0];
  if (!story) return null;
  return (
    <div className={styles.inDrawer}>
      <DrawerSection title="Story" actions={<StoryBadge story={story} />}>
        <Timeline story={story} />
        <NextStep story={story} />
      </DrawerSection>
    </div>
  );
}

import type { ReactNode } from "react";
import { useStories } from "../../api/inbox.ts";
import { useProject } from "../../paths.ts";
import { Faint } from "../../ui/text.tsx";
import { StoryCounts } from "../stories/story-counts.tsx";
import { summaryOf, totalOf } from "../stories/words.ts";
import styles from "./overview.module.css";

/** What came of users' complaints. Nothing until one has become a case. */
export function Promoted(): ReactNode {
  const counts = useStories(useProject(), { limit: 1 }).data?.counts;
  if (!counts || totalOf(counts) === 0) return null;
  return (
    <>
      <h2 className={styles.heading}>
        From production <Faint>{summaryOf(counts)}</Faint>
      </h2>
      <StoryCounts counts={counts} />
    </>
  );
}

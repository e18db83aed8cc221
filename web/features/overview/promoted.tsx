import type { ReactNode } from "react";
import { useStories } from "../../api/inbox.ts";
import { useProject } from "../../paths.ts";
import { Heading } from "../../ui/page.tsx";
import { StoryCounts } from "../stories/story-counts.tsx";
import { summaryOf, totalOf } from "../stories/words.ts";

/** What came of users' complaints. Nothing until one has become a case. */
export function Promoted(): ReactNode {
  const counts = useStories(useProject(), { limit: 1 }).data?.counts;
  if (!counts || totalOf(counts) === 0) return null;
  return (
    <>
      <Heading aside={summaryOf(counts)}>From production</Heading>
      <StoryCounts counts={counts} />
    </>
  );
}

import type { ReactNode } from "react";
import { useQueueCounts } from "../../api/queue.ts";
import { Count } from "../../ui/text.tsx";
import { useReviewer } from "../review/reviewer.tsx";

/** Beside the Review tab's name. */
export function WaitingCount({ project }: { project: string }): ReactNode {
  // The reviewer does not change this count, but makes it the same request as the page's own.
  const waiting = useQueueCounts(project, { reviewer: useReviewer() }).data?.waiting;
  return <Count value={waiting} />;
}

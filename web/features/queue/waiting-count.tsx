import type { ReactNode } from "react";
import { formatCount } from "../../../shared/format.ts";
import { useQueueCounts } from "../../api/queue.ts";
import { useReviewer } from "../review/reviewer.tsx";
import styles from "./waiting-count.module.css";

/** Beside the Review tab's name. */
export function WaitingCount({ project }: { project: string }): ReactNode {
  // The reviewer does not change this count, but makes it the same request as the page's own.
  const waiting = useQueueCounts(project, { reviewer: useReviewer() }).data?.waiting;
  return waiting ? <span className={styles.count}>{formatCount(waiting)}</span> : null;
}

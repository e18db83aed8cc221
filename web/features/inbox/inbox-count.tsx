import type { ReactNode } from "react";
import { formatCount } from "../../../shared/format.ts";
import { useInboxCounts } from "../../api/inbox.ts";
import styles from "../queue/waiting-count.module.css";

/** Beside the Inbox tab's name. */
export function InboxCount({ project }: { project: string }): ReactNode {
  const open = useInboxCounts(project).data?.open;
  return open ? <span className={styles.count}>{formatCount(open)}</span> : null;
}

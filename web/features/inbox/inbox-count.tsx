import type { ReactNode } from "react";
import { useInboxCounts } from "../../api/inbox.ts";
import { Count } from "../../ui/text.tsx";

/** Beside the Inbox tab's name. */
export function InboxCount({ project }: { project: string }): ReactNode {
  const open = useInboxCounts(project).data?.open;
  return <Count value={open} />;
}

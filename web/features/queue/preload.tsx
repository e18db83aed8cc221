import type { ReactNode } from "react";
import { useQueuedLog } from "../../api/queue.ts";
import { useCase } from "../../api/runs.ts";
import { useProject } from "../../paths.ts";
import { AttachmentPreviews } from "../attachments/attachment-preview.tsx";

interface PreloadProps {
  runId: string;
  caseId: string;
  logId: string;
  otherLogId: string | undefined;
}

/** Fetches what an item will show, so that it is there when its turn comes. */
export function Preload({ runId, caseId, logId, otherLogId }: PreloadProps): ReactNode {
  const project = useProject();
  const { data: item } = useCase(project, runId, caseId);
  useQueuedLog(project, logId);
  useQueuedLog(project, otherLogId);
  return (
    item?.attachments && (
      <div hidden>
        <AttachmentPreviews attachments={item.attachments} />
      </div>
    )
  );
}

import type { ReactNode } from "react";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { useAttachmentText } from "../../api/attachments.ts";
import { useProject } from "../../paths.ts";
import { PlainText } from "../../ui/model-text.tsx";
import { LoadingState, Notice } from "../../ui/states.tsx";

/** Laying out more than this would stall the page. */
const CHARACTERS_SHOWN = 200_000;

/** A text document exactly as it is, so that HTML and SVG show their source. */
export function DocumentText({ attachment }: { attachment: Attachment }): ReactNode {
  const { data: text, error } = useAttachmentText(useProject(), attachment);
  if (error) return <Notice tone="warn">{error.message}</Notice>;
  if (text === undefined) return <LoadingState rows={2} />;
  return (
    <>
      {text.length > CHARACTERS_SHOWN && (
        <Notice tone="warn">This is only the start of a long document. Download it to read the rest.</Notice>
      )}
      <PlainText text={text.slice(0, CHARACTERS_SHOWN)} />
    </>
  );
}

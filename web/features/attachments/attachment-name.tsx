import { FileText, Image } from "lucide-react";
import type { ReactNode } from "react";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { isImage } from "../../../shared/datasets/attachment-types.ts";
import styles from "./attachments.module.css";

export function AttachmentName({ attachment }: { attachment: Attachment }): ReactNode {
  return (
    <span className={styles.name} title={attachment.name}>
      {isImage(attachment) ? <Image /> : <FileText />}
      <span>{attachment.name}</span>
    </span>
  );
}

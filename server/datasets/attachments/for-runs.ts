import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { PDF, TEXT } from "../../../shared/datasets/attachment-types.ts";
import type { Case } from "../../../shared/datasets/case.ts";
import type { Reader } from "../../db/types.ts";
import { getAttachment } from "./store.ts";

/** An attachment as templates and apps see it. */
export interface ReadAttachment extends Attachment {
  /** Null for an image, and for a PDF that has no text or cannot be opened. */
  text: string | null;
}

/** All that a run needs of a project's attachments. */
export interface AttachmentContents {
  bytesOf(attachment: Attachment): Promise<Buffer>;
  /** The case, with a `text` in each of its attachments. */
  withTexts(item: Case): Promise<Case>;
}

/** Cases often share their documents, and every app and repeat of a run reads each again. */
const TEXTS_KEPT = 16;

export function attachmentContents(db: Reader, projectId: number): AttachmentContents {
  return contentsFrom(async (hash) => (await getAttachment(db, projectId, hash)).bytes);
}

export function contentsFrom(bytesOfHash: (hash: string) => Promise<Buffer>): AttachmentContents {
  const texts = new Map<string, Promise<string | null>>();
  const bytesOf = ({ hash }: Attachment): Promise<Buffer> => bytesOfHash(hash);

  async function extract(attachment: Attachment): Promise<string | null> {
    if (attachment.type === TEXT) return new TextDecoder().decode(await bytesOf(attachment));
    return attachment.type === PDF ? (await import("./pdf.ts")).textOfPdf(await bytesOf(attachment)) : null;
  }

  async function read(attachment: Attachment): Promise<ReadAttachment> {
    const text = texts.get(attachment.hash) ?? extract(attachment);
    texts.delete(attachment.hash);
    texts.set(attachment.hash, text);
    for (const oldest of texts.keys()) if (texts.size > TEXTS_KEPT) texts.delete(oldest);
    return { ...attachment, text: await text };
  }

  return {
    bytesOf,
    withTexts: async (item) =>
      item.attachments ? { ...item, attachments: await Promise.all(item.attachments.map(read)) } : item,
  };
}

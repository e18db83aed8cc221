import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import type { AttachmentType } from "../../../shared/datasets/attachment.ts";
import { IMAGE_TYPES, PDF, refuseLargeAttachment, TEXT } from "../../../shared/datasets/attachment-types.ts";
import { UserError } from "../../../shared/errors.ts";
import { unreadable } from "../../base/text-files.ts";

/** A file's bytes, with all that is told from them. */
export interface Content {
  hash: string;
  type: AttachmentType;
  bytes: Buffer;
}

async function typeOf(name: string, bytes: Buffer): Promise<AttachmentType> {
  const { fileTypeFromBuffer } = await import("file-type");
  const found = await fileTypeFromBuffer(bytes);
  if (found?.mime === PDF) return PDF;
  // Before images, as a text that opens with "GIFT" has the signature of a GIF.
  if (isUtf8(bytes) && !bytes.includes(0)) return TEXT;
  const image = IMAGE_TYPES.find((type) => type === found?.mime.replace("apng", "png"));
  if (image) return image;
  throw new UserError(
    `${name} is not a kind of file that can be attached. ` +
      "Save it as a PNG, JPEG, GIF or WebP image, as a PDF, or as text in UTF-8.",
  );
}

export function hashOfBytes(bytes: Buffer): string {
  return hash("sha256", bytes, "hex");
}

/** `name` is only for messages. */
export async function contentOfBytes(name: string, bytes: Buffer): Promise<Content> {
  refuseLargeAttachment(name, bytes.length);
  if (bytes.length === 0) throw new UserError(`${name} is empty. Attach a file that holds something.`);
  return { hash: hashOfBytes(bytes), type: await typeOf(name, bytes), bytes };
}

export async function contentOfFile(name: string, path: string): Promise<Content> {
  const explain = (error: unknown): never => {
    throw unreadable(name, error);
  };
  const found = await stat(path).catch(explain);
  if (!found.isFile())
    throw new UserError(`${name} is not a file. Name each file that the case should hold.`);
  refuseLargeAttachment(name, found.size);
  return contentOfBytes(name, await readFile(path).catch(explain));
}

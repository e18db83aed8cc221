import type { AppOf } from "../../../shared/apps/app.ts";
import { isImage, PDF } from "../../../shared/datasets/attachment-types.ts";
import { contentText, type Message } from "../../../shared/messages.ts";
import { clip, isBlank, mapStrings, textOf } from "../../../shared/values.ts";
import { hashOfBytes } from "../../datasets/attachments/content.ts";
import type { AttachmentContents, ReadAttachment } from "../../datasets/attachments/for-runs.ts";
import { TEXT_SHOWN } from "../attachments.ts";

/** `fill` is sent. `show` is stored, and its hash tells recordings apart. */
export interface Part {
  fill: object;
  show: { type: "attachment"; hash: string; text: string };
}

function imagePart(label: string, hash: string, type: string, bytes: Uint8Array): Part {
  return {
    fill: {
      type: "image_url",
      image_url: { url: `data:${type};base64,${Buffer.from(bytes).toString("base64")}` },
    },
    show: { type: "attachment", hash, text: `[Image: ${label}]` },
  };
}

function textPart({ name, hash, text: body }: ReadAttachment): Part {
  const text = `<document name=${JSON.stringify(name)}>\n${body}\n</document>`;
  return { fill: { type: "text", text }, show: { type: "attachment", hash, text: clip(text, TEXT_SHOWN) } };
}

/** The selected attachments, less any document whose text a template has put into `written` already. */
export async function partsOf(
  attachments: ReadAttachment[],
  written: Message[],
  contents: AttachmentContents,
  pdf?: AppOf<"model">["pdf"],
): Promise<Part[]> {
  const parts: Part[] = [];
  for (const attachment of attachments.filter(({ selected }) => selected)) {
    const { name, hash, type, text } = attachment;
    if (isImage(attachment)) {
      parts.push(imagePart(name, hash, type, await contents.bytesOf(attachment)));
    } else if (text === null || (type === PDF && pdf === "images")) {
      const { pdfPictures } = await import("../../datasets/attachments/pdf.ts");
      const pages = await pdfPictures.run({ name, bytes: await contents.bytesOf(attachment) });
      parts.push(...pages.map((page, n) => imagePart(`${name}, page ${n + 1}`, hash, "image/jpeg", page)));
    } else if (!written.some(({ content }) => contentText(content).includes(text.trim()))) {
      parts.push(textPart(attachment));
    }
  }
  return parts;
}

/** The messages with these parts opening the one at `index`, or in a message of their own where that is -1. */
export function withParts(messages: Message[], parts: object[], index: number): Message[] {
  if (parts.length === 0) return messages;
  const message = messages[index];
  if (!message) return [...messages, { role: "user", content: parts }];
  const { content } = message;
  const said = Array.isArray(content)
    ? content
    : isBlank(content)
      ? []
      : [{ type: "text", text: textOf(content) }];
  return messages.with(index, { ...message, content: [...parts, ...said] });
}

/** A request as it is stored and recorded, where the hash of each file in a data URL stands for its bytes. */
export function withoutFileData<Request>(request: Request): Request {
  return mapStrings(request, (text) => {
    const [head, type] = /^data:([\w.+/-]+);base64,/.exec(text) ?? [];
    return head ? `[${type} ${hashOfBytes(Buffer.from(text.slice(head.length), "base64"))}]` : text;
  }) as Request;
}

import { isImage } from "../../shared/attachment-types.ts";
import { UserError } from "../../shared/errors.ts";
import { contentText, type Message } from "../../shared/messages.ts";
import { clip, isBlank, textOf } from "../../shared/values.ts";
import type { ReadAttachment } from "../datasets/attachments/for-runs.ts";
import type { AppCall } from "./types.ts";

/** `fill` is sent. `show` is stored, and its hash tells recordings apart. */
interface Part {
  fill: object;
  show: { type: "attachment"; hash: string; text: string };
}

const TEXT_SHOWN = 2000;

async function partOf(attachment: ReadAttachment, call: AppCall): Promise<Part> {
  const { name, hash, type } = attachment;
  if (isImage(attachment)) {
    const url = `data:${type};base64,${(await call.attachments.bytesOf(attachment)).toString("base64")}`;
    return {
      fill: { type: "image_url", image_url: { url } },
      show: { type: "attachment", hash, text: `[Image: ${name}]` },
    };
  }
  if (attachment.text === null) {
    throw new UserError(
      `No text can be read from ${name}, so the model was not asked. It may be a scan, locked or damaged. ` +
        "A model app gets a PDF as its text: attach the pages as images instead.",
    );
  }
  const text = `<document name=${JSON.stringify(name)}>\n${attachment.text}\n</document>`;
  return { fill: { type: "text", text }, show: { type: "attachment", hash, text: clip(text, TEXT_SHOWN) } };
}

/** The selected attachments, less any document whose text a template has put into `written` already. */
export function partsOf(attachments: ReadAttachment[], written: Message[], call: AppCall): Promise<Part[]> {
  const isWritten = ({ text }: ReadAttachment): boolean =>
    text !== null && written.some(({ content }) => contentText(content).includes(text));
  return Promise.all(attachments.filter((it) => it.selected && !isWritten(it)).map((it) => partOf(it, call)));
}

/** The conversation with these parts opening the first thing that its user says, where every turn finds them. */
export function withParts(messages: Message[], parts: object[]): Message[] {
  if (parts.length === 0) return messages;
  const first = messages.findIndex(({ role }) => role === "user");
  const message = messages[first];
  if (!message) return [...messages, { role: "user", content: parts }];
  const { content } = message;
  const said = Array.isArray(content)
    ? content
    : isBlank(content)
      ? []
      : [{ type: "text", text: textOf(content) }];
  return messages.with(first, { ...message, content: [...parts, ...said] });
}

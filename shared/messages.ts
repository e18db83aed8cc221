import { clip, isRecord, textOf } from "./values.ts";

/** A chat message in OpenAI's shape. Fields beyond these two are passed on untouched. */
export interface Message {
  role: string;
  content?: unknown;
  [field: string]: unknown;
}

export function isMessages(value: unknown): value is Message[] {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((item) => isRecord(item) && typeof item.role === "string")
  );
}

/** The words of a message whose content is either text or a list of parts. */
export function contentText(content: unknown): string {
  if (!Array.isArray(content)) return textOf(content);
  return content
    .map((part) => (isRecord(part) && typeof part.type === "string" ? (part.text ?? `[${part.type}]`) : part))
    .map(textOf)
    .join("\n");
}

/** A message's words, and a line for each tool that it calls. */
export function messageText({ content, tool_calls: calls }: Message): string {
  const called = (Array.isArray(calls) ? calls : []).map((call) =>
    isRecord(call) && isRecord(call.function)
      ? `${call.function.name}(${textOf(call.function.arguments)})`
      : textOf(call),
  );
  return [contentText(content), ...called].filter(Boolean).join("\n");
}

/** Lists carry this much of each text, so that they stay quick however long the texts are. */
export const PREVIEW_LENGTH = 600;

/** The start of a value. A conversation is known by the last thing that its user said. */
export function previewOf(value: unknown): string {
  if (!isMessages(value)) return clip(textOf(value), PREVIEW_LENGTH);
  const message = value.findLast(({ role }) => role === "user") ?? value.at(-1);
  return clip(contentText(message?.content), PREVIEW_LENGTH);
}

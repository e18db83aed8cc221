import { isRecord, textOf, valueAt } from "../../shared/values.ts";
import { parsed } from "./json.ts";
import type { Usage } from "./types.ts";

export interface ToolCall {
  id: string;
  name: string;
  arguments: string;
}

/** What a model said, whichever API it came through, and whether or not it was streamed. */
export interface Reply {
  text: string;
  toolCalls: ToolCall[];
  model?: string;
  /** Absent where the reply broke off. */
  finishReason?: string;
  usage?: Usage;
  error?: string;
}

export function listAt(value: unknown, path: string): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: unknown, path: string): string {
  return textOf(valueAt(value, path));
}

function readCommon(reply: Reply, part: unknown, inputName: string, outputName: string): void {
  const count = (name: string): number | null => {
    const tokens = valueAt(part, `usage.${name}`);
    return typeof tokens === "number" ? tokens : null;
  };
  if (isRecord(valueAt(part, "usage")))
    reply.usage = { inputTokens: count(inputName), outputTokens: count(outputName) };
  reply.model = textAt(part, "model") || reply.model;
  reply.error = textAt(part, "error.message") || textAt(part, "error") || reply.error;
}

function readChat(reply: Reply, parts: unknown[]): void {
  // Pieces of several calls may alternate. Only the first of each has its id, and some servers give no index.
  const atIndex = new Map<unknown, ToolCall>();
  for (const part of parts) {
    readCommon(reply, part, "prompt_tokens", "completion_tokens");
    const choice = listAt(part, "choices").find((one) => !valueAt(one, "index"));
    const message = valueAt(choice, "delta") ?? valueAt(choice, "message");
    reply.text += textAt(message, "content") || textAt(message, "refusal");
    reply.finishReason = textAt(choice, "finish_reason") || reply.finishReason;
    for (const piece of listAt(message, "tool_calls")) {
      const [index, id] = [valueAt(piece, "index"), textAt(piece, "id")];
      let call = atIndex.get(index);
      if (!call || (id && id !== call.id) || !valueAt(choice, "delta")) {
        call = { id, name: "", arguments: "" };
        atIndex.set(index, call);
        reply.toolCalls.push(call);
      }
      call.name ||= textAt(piece, "function.name");
      call.arguments += textAt(piece, "function.arguments");
    }
  }
}

function readResponse(reply: Reply, parts: unknown[]): void {
  const last = parts.at(-1);
  const whole = valueAt(last, "response") ?? last;
  const items = listAt(whole, "output");
  readCommon(reply, whole, "input_tokens", "output_tokens");
  const status = textAt(whole, "status");
  if (status === "completed" || status === "incomplete") reply.finishReason = status;
  const said = items
    .filter((item) => textAt(item, "type") === "message")
    .flatMap((item) => listAt(item, "content"));
  const deltas = parts.filter((part) => textAt(part, "type") === "response.output_text.delta");
  reply.text =
    said.map((part) => textAt(part, "text") || textAt(part, "refusal")).join("") ||
    deltas.map((part) => textAt(part, "delta")).join("");
  reply.toolCalls = items
    .filter((item) => textAt(item, "type") === "function_call")
    .map((item) => ({
      id: textAt(item, "call_id"),
      name: textAt(item, "name"),
      arguments: textAt(item, "arguments"),
    }));
}

/** Reads a body of Chat Completions or Responses, or as much of a stream as arrived. */
export function replyOf(
  body: string,
  { isChat, isStreamed }: { isChat: boolean; isStreamed: boolean },
): Reply {
  const texts = isStreamed
    ? body.split(/\r?\n/).flatMap((line) => (line.startsWith("data:") ? line.slice(5) : []))
    : [body];
  const reply: Reply = { text: "", toolCalls: [] };
  (isChat ? readChat : readResponse)(reply, texts.map(parsed).filter(isRecord));
  if (isStreamed && !reply.finishReason && texts.at(-1)?.trim() !== "[DONE]")
    reply.error ??= "The stream was closed before its end.";
  return reply;
}

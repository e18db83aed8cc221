import type { Message } from "../../../shared/messages.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";

type Fields = Record<string, unknown>;

/** Attributes hold lists and objects as JSON text. Text that spells anything else, such as `42`, stays text. */
export function structured(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? (tryParseJson(value) ?? value) : value;
}

export function recordsIn(value: unknown): Fields[] {
  return [structured(value)].flat().filter(isRecord);
}

/** OpenInference puts each item in an object of its own, such as `{ message: … }`. */
export function unwrapped(item: Fields, key: string): Fields {
  const inner = item[key];
  return isRecord(inner) ? inner : item;
}

function toolCallOf(given: Fields): Fields {
  const call = unwrapped(given, "tool_call");
  const called = unwrapped(call, "function");
  return {
    id: call.id ?? call.toolCallId,
    type: "function",
    function: {
      name: textOf(called.name ?? called.toolName),
      arguments: textOf(called.arguments ?? called.input ?? called.args ?? {}),
    },
  };
}

function toolResultOf(part: Fields): Message {
  const result = part.response ?? part.result ?? part.output ?? part.content;
  const isTyped = part.type === "tool-result" && isRecord(result) && "type" in result && "value" in result;
  return {
    role: "tool",
    tool_call_id: part.id ?? part.toolCallId ?? part.tool_use_id,
    content: textOf(isTyped ? result.value : result),
  };
}

const CALL_PARTS: unknown[] = ["tool_call", "tool-call", "tool_use"];
const RESULT_PARTS: unknown[] = ["tool_call_response", "tool-result", "tool_result"];
const TEXT_PARTS: unknown[] = ["text", "input_text", "output_text"];
const THOUGHT_PARTS: unknown[] = ["reasoning", "thinking"];

/** Undefined where the content is plain text, which may itself be JSON, as a tool's result often is. */
function partsOf({ parts, contents, content }: Fields, role: string): Fields[] | undefined {
  if (parts ?? contents)
    return recordsIn(parts ?? contents).map((part) => unwrapped(part, "message_content"));
  const list = role === "user" ? structured(content) : content;
  if (!Array.isArray(list) || !list.every((part) => isRecord(part) && "type" in part)) return undefined;
  const isKnown = ({ type }: Fields): boolean => [...TEXT_PARTS, ...RESULT_PARTS, "image_url"].includes(type);
  return list === content || list.some(isKnown) ? list : undefined;
}

/** One message of any convention. It becomes several where it holds the results of tools. */
function messagesOf(given: Fields, defaultRole: string): Message[] {
  const message = unwrapped(given, "message");
  const role = textOf(message.role) || defaultRole;
  const parts = partsOf(message, role);
  const ofType = (types: unknown[]): Fields[] => parts?.filter(({ type }) => types.includes(type)) ?? [];
  const wordsOf = (part: Fields): string => textOf(part.text ?? part.content ?? part.thinking);

  const said = parts
    ?.filter(({ type }) => ![...CALL_PARTS, ...RESULT_PARTS, ...THOUGHT_PARTS].includes(type))
    .map((part) => (TEXT_PARTS.includes(part.type) ? { type: "text", text: wordsOf(part) } : part));
  const isText = said?.every(({ type }) => type === "text");
  const content = isText ? said?.map(wordsOf).join("\n") || null : (said ?? message.content ?? null);
  const calls = [...recordsIn(message.tool_calls), ...ofType(CALL_PARTS)].map(toolCallOf);
  const results = ofType(RESULT_PARTS).map(toolResultOf);
  if (results.length > 0 && content === null && calls.length === 0) return results;

  const { name, refusal } = message;
  const own: Message = {
    role,
    content,
    name,
    refusal,
    reasoning: ofType(THOUGHT_PARTS).map(wordsOf).join("\n") || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
    tool_call_id: message.tool_call_id ?? (role === "tool" ? message.id : undefined),
  };
  return [...results, own];
}

const MESSAGE_FIELDS = ["role", "message", "parts", "content", "tool_calls"];

/** Messages in OpenAI's shape, in which every other log has them. Anything else is the text of one message. */
export function toMessages(value: unknown, defaultRole: string): Message[] {
  if (value === undefined || value === null) return [];
  const given = structured(value);
  const list = isRecord(given) && Array.isArray(given.messages) ? given.messages : given;
  const isMessage = (item: unknown): item is Fields =>
    isRecord(item) && MESSAGE_FIELDS.some((field) => field in item);
  return Array.isArray(list) && list.every(isMessage)
    ? list.flatMap((message) => messagesOf(message, defaultRole))
    : [{ role: defaultRole, content: textOf(value) }];
}

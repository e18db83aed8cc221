import { wordsOf } from "../../shared/apps/replies.ts";
import { isRecord, textOf } from "../../shared/values.ts";
import { tryParseJson } from "../base/json.ts";
import type { ChatAnswer, ChatReply, ToolCall } from "./types.ts";

/** The tool calls of a chat message in OpenAI's shape. */
export function toolCallsOf(message: Record<string, unknown>): ToolCall[] {
  const calls: unknown[] = Array.isArray(message.tool_calls) ? message.tool_calls : [];
  return calls.flatMap((call) => {
    if (!isRecord(call) || !isRecord(call.function)) return [];
    const given = call.function.arguments;
    const parsed = typeof given === "string" ? tryParseJson(given || "{}") : given;
    return { name: textOf(call.function.name), arguments: parsed ?? given };
  });
}

/** Some servers leave a model's reasoning at the start of its answer. Unclosed, it was cut off. */
const REASONING = /^\s*<think>[\s\S]*?(<\/think>\s*|$)/;

export function withoutReasoning(text: string): string {
  return text.replace(REASONING, "");
}

export function answerOf(reply: ChatReply): ChatAnswer {
  const { message } = reply;
  const text = withoutReasoning(wordsOf(message.content)) || textOf(message.refusal);
  return { text, toolCalls: toolCallsOf(message), reply };
}

import { type Field, fieldOf, spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { isMessages, type Message } from "../../../shared/messages.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";

type Columns = Record<string, unknown>;

const SHAREGPT_ROLES: Record<string, string> = {
  human: "user",
  gpt: "assistant",
  chatgpt: "assistant",
  observation: "tool",
};

function has(row: Columns, field: Field): boolean {
  return Object.keys(row).some((column) => fieldOf(column) === field);
}

function fromShareGpt(row: Columns): Columns {
  const { conversations, system, ...rest } = row;
  const isSpeech = (item: unknown): item is { from: string; value: unknown } =>
    isRecord(item) && typeof item.from === "string" && "value" in item;
  if (!Array.isArray(conversations) || has(row, "input")) return row;
  if (!conversations.every(isSpeech) && !isMessages(conversations)) return row;

  const messages: Message[] = isBlank(system) ? [] : [{ role: "system", content: system }];
  for (const item of conversations) {
    if (!isSpeech(item)) messages.push(item);
    else if (item.from === "function_call") messages.push(toolCallOf(item.value, `call_${messages.length}`));
    else {
      const calls = messages.at(-1)?.tool_calls && { tool_call_id: `call_${messages.length - 1}` };
      const role = Object.hasOwn(SHAREGPT_ROLES, item.from) ? SHAREGPT_ROLES[item.from] : undefined;
      messages.push({
        role: role ?? item.from,
        content: item.value,
        ...(role === "tool" && calls ? calls : {}),
      });
    }
  }
  return { messages, ...rest };
}

/** A chat server accepts a tool's result only after a call with the same id. */
function toolCallOf(value: unknown, id: string): Message {
  const call = typeof value === "string" ? tryParseJson(value) : value;
  if (!isRecord(call) || typeof call.name !== "string") return { role: "assistant", content: value };
  const called = { name: call.name, arguments: textOf(call.arguments ?? {}) };
  return { role: "assistant", content: null, tool_calls: [{ id, type: "function", function: called }] };
}

/** LangSmith wraps each side in an object, whose keys become columns where one of them is recognised. */
function unwrap(side: unknown, field: Field): Columns {
  if (!isRecord(side)) return { [field]: side };
  const values = Object.values(side);
  if (values.length <= 1) return { [field]: values[0] };
  return has(side, field) ? side : { [field]: side };
}

function fromLangSmith(row: Columns): Columns {
  const { inputs, outputs, ...rest } = row;
  if (!isRecord(inputs) || has(row, "input") || has(row, "expected")) return row;
  const parts = [unwrap(inputs, "input"), isBlank(outputs) ? {} : unwrap(outputs, "expected"), rest];
  const entries = parts.flatMap(Object.entries);
  const merged = Object.fromEntries(entries);
  return Object.keys(merged).length === entries.length
    ? merged
    : { input: inputs, expected: outputs, ...rest };
}

/** The columns that reshaping takes apart. A user who names one of them wants it whole. */
export function isReshaped(column: string | undefined): boolean {
  return ["conversations", "system", "inputs", "outputs"].includes(spellingOf(column ?? ""));
}

/** A row of another tool's file, with the columns of ours. A row that is no object is an input. */
export function columnsOf(value: unknown, { reshape }: { reshape: boolean }): Columns {
  if (!isRecord(value)) return { [isMessages(value) ? "messages" : "input"]: value };
  return reshape ? fromLangSmith(fromShareGpt(value)) : value;
}

/** A fine-tuning chat ends with the answer that it teaches, which the app must not be shown. */
export function splitChat(input: unknown): { input: unknown; expected: unknown } {
  const last = isMessages(input) && input.length > 1 ? input.at(-1) : undefined;
  if (!isMessages(input) || last?.role !== "assistant") return { input, expected: null };
  const calls = last.tool_calls ? { tool_calls: last.tool_calls } : null;
  return { input: input.slice(0, -1), expected: isBlank(last.content) ? calls : last.content };
}

import type { Step } from "../../../shared/logs/step.ts";
import type { Message } from "../../../shared/messages.ts";
import { isRecord, textOf } from "../../../shared/values.ts";
import { recordsIn, structured, toMessages, unwrapped } from "./messages.ts";
import type { Attributes, Span } from "./spans.ts";

/** A span's attributes and events. What is read is taken out, so that what is left can be kept without repeating it. */
export interface Unread {
  attributes: Map<string, unknown>;
  events: Span["events"];
}

type Content = Pick<Step, "input" | "output">;

function take({ attributes }: Unread, ...keys: string[]): unknown {
  const key = keys.find((key) => attributes.has(key));
  if (key === undefined) return undefined;
  const value = attributes.get(key);
  attributes.delete(key);
  return value;
}

const LONGEST_PATH = 12;

function nested(entries: [string[], unknown][]): unknown {
  const groups = new Map<string, [string[], unknown][]>();
  for (const [[key, ...rest], value] of entries) {
    if (key === undefined) return value;
    (groups.get(key) ?? groups.set(key, []).get(key))?.push([rest, value]);
  }
  const members = [...groups].map(([key, group]) => [key, nested(group)] as const);
  return members.every(([key]) => /^\d+$/.test(key))
    ? members.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value)
    : Object.fromEntries(members);
}

/** The list that is spelt out as `prefix.0.role`, `prefix.0.content` and so on. */
function takeList({ attributes }: Unread, prefix: string): unknown {
  const entries: [string[], unknown][] = [];
  for (const [key, value] of attributes) {
    const path = key.startsWith(`${prefix}.`) ? key.slice(prefix.length + 1).split(".") : [];
    if (!/^\d+$/.test(path[0] ?? "") || path.length > LONGEST_PATH) continue;
    entries.push([path, value]);
    attributes.delete(key);
  }
  return entries.length > 0 ? nested(entries) : undefined;
}

/** The earlier GenAI conventions give each message an event. */
function takeEvents(unread: Unread, pattern: RegExp): Attributes[] | undefined {
  const found = unread.events.filter(({ name }) => pattern.test(name));
  unread.events = unread.events.filter(({ name }) => !pattern.test(name));
  if (found.length === 0) return undefined;
  return found.map(({ name, attributes }) => {
    const body = recordsIn(attributes["gen_ai.event.content"])[0] ?? attributes;
    const message = structured(body.message);
    const fields = isRecord(message) ? message : { content: body.message, ...body };
    return { role: pattern.exec(name)?.[1], ...fields };
  });
}

/** The Vercel AI SDK's `{ system, prompt }` or `{ system, messages }`. */
function vercelPrompt(value: unknown): unknown {
  const [given] = recordsIn(value);
  if (!given) return value;
  return [...toMessages(given.system, "system"), ...toMessages(given.messages ?? given.prompt, "user")];
}

function takeRequest(unread: Unread): Message[] {
  const instructions = take(unread, "gen_ai.system_instructions");
  const isInParts = recordsIn(instructions).some((part) => "type" in part);
  const asked =
    take(unread, "gen_ai.input.messages", "ai.prompt.messages") ??
    takeList(unread, "llm.input_messages") ??
    takeList(unread, "gen_ai.prompt") ??
    takeEvents(unread, /^gen_ai\.(system|user|assistant|tool)\.message$/) ??
    take(unread, "gen_ai.prompt") ??
    vercelPrompt(take(unread, "ai.prompt"));
  const system = toMessages(isInParts ? [{ parts: instructions }] : instructions, "system");
  return [...system, ...toMessages(asked, "user")];
}

function takeVercelReply(unread: Unread): Attributes[] | undefined {
  const content = take(
    unread,
    "ai.response.text",
    "ai.response.object",
    "ai.result.text",
    "ai.result.object",
  );
  const calls = take(unread, "ai.response.toolCalls", "ai.result.toolCalls");
  return (content ?? calls) === undefined ? undefined : [{ content, tool_calls: calls }];
}

function takeReply(unread: Unread): { messages: Message[]; finishReason: unknown } {
  const said = structured(
    take(unread, "gen_ai.output.messages") ??
      takeList(unread, "llm.output_messages") ??
      takeList(unread, "gen_ai.completion") ??
      takeEvents(unread, /^gen_ai\.choice$/) ??
      take(unread, "gen_ai.completion") ??
      takeVercelReply(unread),
  );
  const { attributes } = unread;
  const finishReason =
    recordsIn(said)[0]?.finish_reason ??
    [attributes.get("gen_ai.response.finish_reasons")].flat()[0] ??
    attributes.get("llm.finish_reason");
  return { messages: toMessages(said, "assistant"), finishReason };
}

/** OpenLLMetry's decorators record a function's arguments as `{ args, kwargs }`. */
function withoutCallShape(value: unknown): unknown {
  if (!isRecord(value) || !Array.isArray(value.args) || !isRecord(value.kwargs)) return value;
  if (value.args.length === 0) return value.kwargs;
  return value.args.length === 1 && Object.keys(value.kwargs).length === 0 ? value.args[0] : value;
}

function takePlain(unread: Unread, side: "input" | "output", ...keys: string[]): unknown {
  const given = take(unread, ...keys, `${side}.value`);
  if (given !== undefined) return structured(given);
  // Here even plain text is written as JSON.
  const entity = take(unread, `traceloop.entity.${side}`);
  if (typeof entity !== "string" || !entity.startsWith('"')) return withoutCallShape(structured(entity));
  const list = structured(`[${entity}]`);
  return Array.isArray(list) && list.length === 1 ? list[0] : entity;
}

/** The Responses API gives a reply as several items, such as a thought, a text and a call. */
function asOneMessage(messages: Message[]): Message | undefined {
  const calls = messages.flatMap(({ tool_calls }) => recordsIn(tool_calls));
  const message = messages.find(({ content }) => content) ?? messages[0];
  return message && { ...message, tool_calls: calls.length > 0 ? calls : undefined };
}

function takeModelCall(unread: Unread, model: unknown): Content {
  const messages = takeRequest(unread);
  const { messages: replies, finishReason } = takeReply(unread);
  const message = asOneMessage(replies);
  return {
    input: messages.length > 0 ? { messages } : takePlain(unread, "input"),
    output: message ? { message, finishReason, model } : takePlain(unread, "output"),
  };
}

function takeToolCall(unread: Unread): Content {
  const given = ["gen_ai.tool.call.arguments", "ai.toolCall.args", "ai.toolCall.input"];
  const result = ["gen_ai.tool.call.result", "ai.toolCall.result", "ai.toolCall.output"];
  return {
    input: takePlain(unread, "input", ...given, "gcp.vertex.agent.tool_call_args"),
    output: takePlain(unread, "output", ...result, "gcp.vertex.agent.tool_response"),
  };
}

function takeRetrieval(unread: Unread): Content {
  const documents = takeList(unread, "retrieval.documents");
  return {
    input: takePlain(unread, "input", "gen_ai.retrieval.query.text"),
    output: documents
      ? recordsIn(documents).map((item) => unwrapped(item, "document"))
      : takePlain(unread, "output", "gen_ai.retrieval.documents"),
  };
}

/** An agent, a chain or a workflow. */
function takeExchange(unread: Unread): Content {
  const messages = takeRequest(unread);
  const reply = takeReply(unread).messages.findLast(({ role, content }) => role === "assistant" && content);
  return {
    input: messages.length > 0 ? messages : takePlain(unread, "input"),
    output: reply?.content ?? takePlain(unread, "output"),
  };
}

/** What a span was given and what it gave, in the shape that steps of its kind have in every other log. */
export function takeContent(unread: Unread, kind: Step["kind"], model: unknown): Content {
  if (kind === "model") return takeModelCall(unread, textOf(model) || undefined);
  if (kind === "tool") return takeToolCall(unread);
  return kind === "retrieval" ? takeRetrieval(unread) : takeExchange(unread);
}

import { isRecord, textOf, valueAt } from "../values.ts";

export interface AskedTool {
  id: string;
  name: string;
  arguments: string;
  /** Gemini refuses the next turn unless this is sent back with the call. */
  extraContent?: unknown;
}

/** What a model said, whichever API it came through, and whether or not it was streamed. */
export interface Reply {
  text: string;
  toolCalls: AskedTool[];
  reasoning?: string;
  model?: string;
  /** Absent where the reply broke off. */
  finishReason?: string;
  usage?: { inputTokens: number | null; outputTokens: number | null };
  cachedInputTokens?: number;
  error?: string;
}

export function listAt(value: unknown, path: string): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: unknown, path: string): string {
  return textOf(valueAt(value, path));
}

/** The words among a message's parts. Others, such as Mistral's thinking, are not the answer. */
export function wordsOf(content: unknown): string {
  if (!Array.isArray(content)) return textOf(content);
  return content.map((part) => textAt(part, "text") || textAt(part, "refusal")).join("");
}

/** Puts a reply together from the body of Chat Completions or Responses, or from the events of its stream. */
export class ReplyReader {
  readonly reply: Reply = { text: "", toolCalls: [] };
  readonly #api: "chat" | "responses";
  // Pieces of several calls may alternate. Only the first of each has its id, and some servers give no index.
  readonly #callAt = new Map<unknown, AskedTool>();

  constructor(api: "chat" | "responses") {
    this.#api = api;
  }

  /** How many characters the reply holds. */
  get length(): number {
    const { text, reasoning = "", toolCalls } = this.reply;
    return toolCalls.reduce((sum, call) => sum + call.arguments.length, text.length + reasoning.length);
  }

  /** Takes a whole body or one event, parsed. Gives the words that it adds to a chat. */
  add(part: unknown): string {
    if (!isRecord(part)) return "";
    if (this.#api === "chat") return this.#addChat(part);
    if (isRecord(part.response)) this.#addResponse(part.response);
    else if (typeof part.type === "string" && !part.error) this.#addResponseEvent(part);
    else this.#addResponse(part);
    return "";
  }

  #addCommon({ model, usage, error }: Record<string, unknown>, input: string, output: string): void {
    const { reply } = this;
    reply.model = textOf(model) || reply.model;
    if (error) reply.error = textAt(error, "message") || textOf(error);
    if (!isRecord(usage)) return;
    const count = (value: unknown): number | null =>
      typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : null;
    reply.usage = { inputTokens: count(usage[input]), outputTokens: count(usage[output]) };
    reply.cachedInputTokens = count(valueAt(usage[`${input}_details`], "cached_tokens")) || undefined;
  }

  #addReasoning(text: string): void {
    if (text) this.reply.reasoning = (this.reply.reasoning ?? "") + text;
  }

  #addChat(part: Record<string, unknown>): string {
    const { reply } = this;
    this.#addCommon(part, "prompt_tokens", "completion_tokens");
    const choice = listAt(part, "choices").find((one) => !valueAt(one, "index"));
    if (!isRecord(choice)) return "";
    reply.finishReason = textOf(choice.finish_reason) || reply.finishReason;
    if (reply.finishReason === "error")
      reply.error ??= textAt(choice, "error.message") || "The provider ended the reply with an error.";
    const message = choice.delta ?? choice.message;
    if (!isRecord(message)) return "";
    const words = wordsOf(message.content) || textOf(message.refusal);
    reply.text += words;
    // A server that fills two of these says the same in both.
    this.#addReasoning(
      textOf(message.reasoning_content) ||
        textOf(message.reasoning) ||
        listAt(message, "reasoning_details")
          .map((detail) => textAt(detail, "text") || textAt(detail, "summary"))
          .join(""),
    );
    const { function_call: legacy } = message;
    for (const piece of legacy ? [{ function: legacy }] : listAt(message, "tool_calls"))
      this.#addCallPiece(piece, !choice.delta);
    return words;
  }

  #addCallPiece(piece: unknown, isWhole: boolean): void {
    const [index, id, name] = [valueAt(piece, "index"), textAt(piece, "id"), textAt(piece, "function.name")];
    let call = this.#callAt.get(index);
    // With no id to go by, a name after finished arguments begins the next call.
    const isNew = id && call?.id ? id !== call.id : name !== "" && call?.arguments.endsWith("}");
    if (!call || isNew || isWhole) {
      call = { id, name: "", arguments: "" };
      this.#callAt.set(index, call);
      this.reply.toolCalls.push(call);
    }
    call.id ||= id;
    call.name ||= name;
    call.arguments += textAt(piece, "function.arguments");
    const extra = valueAt(piece, "extra_content");
    if (extra) call.extraContent = extra;
  }

  /** These count only where the stream breaks off, as its last event holds the whole response. */
  #addResponseEvent({ type, delta, item, item_id: id, message }: Record<string, unknown>): void {
    const { reply } = this;
    if (type === "error") reply.error = textOf(message) || "The provider ended the reply with an error.";
    if (type === "response.output_text.delta" || type === "response.refusal.delta")
      reply.text += textOf(delta);
    if (type === "response.reasoning_summary_text.delta" || type === "response.reasoning_text.delta")
      this.#addReasoning(textOf(delta));
    if (type === "response.output_item.added" && textAt(item, "type") === "function_call") {
      const call = askedToolOf(item);
      this.#callAt.set(valueAt(item, "id"), call);
      reply.toolCalls.push(call);
    }
    const call = type === "response.function_call_arguments.delta" && this.#callAt.get(id);
    if (call) call.arguments += textOf(delta);
  }

  #addResponse(response: Record<string, unknown>): void {
    const { reply } = this;
    this.#addCommon(response, "input_tokens", "output_tokens");
    const { status } = response;
    if (status === "completed" || status === "incomplete") reply.finishReason = status;
    const ofType = (type: string): unknown[] =>
      listAt(response, "output").filter((item) => textAt(item, "type") === type);
    const calls = ofType("function_call").map(askedToolOf);
    const thoughts = ofType("reasoning").flatMap((item) => [
      ...listAt(item, "summary"),
      ...listAt(item, "content"),
    ]);
    reply.text = wordsOf(ofType("message").flatMap((item) => listAt(item, "content"))) || reply.text;
    reply.reasoning = thoughts.map((part) => textAt(part, "text")).join("\n\n") || reply.reasoning;
    if (calls.length > 0) reply.toolCalls = calls;
  }
}

/** From an item of Responses. */
export function askedToolOf(item: unknown): AskedTool {
  return { id: textAt(item, "call_id"), name: textAt(item, "name"), arguments: textAt(item, "arguments") };
}

/** A reply as a message of Chat Completions. */
export function assistantMessageOf({ text, toolCalls, reasoning }: Reply): {
  role: string;
  [field: string]: unknown;
} {
  const calls = toolCalls.map(({ id, extraContent, ...called }) => ({
    id,
    type: "function",
    function: called,
    ...(extraContent !== undefined && { extra_content: extraContent }),
  }));
  return {
    role: "assistant",
    content: text || null,
    ...(reasoning && { reasoning }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

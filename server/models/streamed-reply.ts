import { createParser } from "eventsource-parser";
import { LIMITS, MB } from "../../shared/limits.ts";
import { clip, isRecord, textOf } from "../../shared/values.ts";
import { CallError } from "../base/calls.ts";
import { tryParseJson } from "../base/json.ts";

type Fields = Record<string, unknown>;

const recordsIn = (list: unknown): Fields[] => (Array.isArray(list) ? list.filter(isRecord) : []);

interface StreamedCall extends Fields {
  function: { name: string; arguments: string };
}

/** Puts the chunks of a chat completion together. */
class Completion {
  readonly #texts: Record<string, string> = {};
  readonly #calls: StreamedCall[] = [];
  readonly #callAt = new Map<unknown, StreamedCall>();
  #model: unknown;
  #usage: unknown;
  finishReason: unknown;
  length = 0;

  /** Gives the words that the chunk adds. */
  add(chunk: Fields): string {
    this.#model ||= chunk.model;
    this.#usage = chunk.usage ?? this.#usage;
    const choice = recordsIn(chunk.choices).find(({ index }) => !index);
    this.finishReason = choice?.finish_reason ?? this.finishReason;
    const delta = isRecord(choice?.delta) ? choice.delta : {};
    for (const [field, piece] of Object.entries(delta)) {
      if (field === "role" || typeof piece !== "string") continue;
      this.#texts[field] = (this.#texts[field] ?? "") + piece;
      this.length += piece.length;
    }
    for (const piece of recordsIn(delta.tool_calls)) this.#addToCall(piece);
    return typeof delta.content === "string" ? delta.content : "";
  }

  #addToCall({ index, id, function: piece, ...rest }: Fields): void {
    let call = this.#callAt.get(index);
    // Some servers give no index, or 0 for every call. There a new id starts a new call.
    if (!call || (id && call.id && id !== call.id)) {
      call = { function: { name: "", arguments: "" } };
      this.#calls.push(call);
      this.#callAt.set(index, call);
    }
    Object.assign(call, rest, { type: "function" }, id && { id });
    if (!isRecord(piece)) return;
    call.function.name ||= textOf(piece.name);
    call.function.arguments += textOf(piece.arguments);
    this.length += textOf(piece.arguments).length;
  }

  toJSON(): Fields {
    const message = {
      content: null,
      ...this.#texts,
      ...(this.#calls.length > 0 && { tool_calls: this.#calls }),
    };
    return {
      model: this.#model,
      choices: [{ message, finish_reason: this.finishReason }],
      usage: this.#usage,
    };
  }
}

/** Reads server-sent events to their end, and gives the JSON that a whole reply would have been. */
export async function readStreamedReply(
  body: AsyncIterable<Uint8Array>,
  onContent: (text: string) => void,
): Promise<string> {
  const completion = new Completion();
  const decoder = new TextDecoder();
  let isDone = false;
  const parser = createParser({
    onEvent({ data }) {
      isDone ||= data.trim() === "[DONE]";
      const chunk = tryParseJson(data);
      if (!isRecord(chunk)) return;
      if (chunk.error) {
        const said = textOf(isRecord(chunk.error) ? (chunk.error.message ?? chunk.error) : chunk.error);
        throw new CallError(`The server broke off its reply: ${clip(said, 500)}`, { transient: true });
      }
      onContent(completion.add(chunk));
    },
  });
  for await (const bytes of body) {
    parser.feed(decoder.decode(bytes, { stream: true }));
    if (completion.length > LIMITS.logBytes)
      throw new CallError(`The reply is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`);
  }
  parser.feed("\n\n");
  if (!isDone && !completion.finishReason)
    throw new CallError("The server's reply ended before it was complete.", { transient: true });
  return JSON.stringify(completion);
}

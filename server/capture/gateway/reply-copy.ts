import { StringDecoder } from "node:string_decoder";
import { createParser, type EventSourceParser } from "eventsource-parser";
import { type Reply, ReplyReader } from "../../../shared/apps/replies.ts";
import { MB } from "../../../shared/limits.ts";
import { clip, isRecord } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import type { Listener } from "./relay.ts";

/** Far above a log's limit, as a stream wraps each token in about 250 bytes. */
const MOST_READ = 64 * MB;
const EXCERPT = 500;

/** Reads a reply for its log while it passes. A stream's events are not kept, only what they add up to. */
export class ReplyCopy implements Listener {
  readonly #reader: ReplyReader;
  readonly #decoder = new StringDecoder();
  #events: EventSourceParser | undefined;
  #body = "";
  #status = 0;
  #bytes = 0;
  #sawDone = false;

  constructor(api: "chat" | "responses") {
    this.#reader = new ReplyReader(api);
  }

  get isClipped(): boolean {
    return this.#bytes > MOST_READ;
  }

  /** About how many characters it holds. */
  get size(): number {
    return this.#body.length + this.#reader.length;
  }

  start(status: number, contentType: string): void {
    this.#status = status;
    if (!contentType.includes("event-stream")) return;
    this.#events = createParser({
      onEvent: ({ data }) => {
        if (data.trim() === "[DONE]") this.#sawDone = true;
        else this.#reader.add(tryParseJson(data));
      },
    });
  }

  data(chunk: Buffer): void {
    this.#bytes += chunk.length;
    if (this.isClipped) return;
    const text = this.#decoder.write(chunk);
    if (this.#events) this.#events.feed(text);
    else this.#body += text;
  }

  /** What was said, and what went wrong. `fault` is why the relay ended early, if it did. */
  finish(fault: string | undefined): Reply {
    const whole = this.#events ? undefined : tryParseJson(this.#body);
    this.#reader.add(whole);
    // Some servers leave out the blank line after their last event.
    this.#events?.feed("\n\n");
    const { reply } = this.#reader;
    const excerpt = clip(this.#body.trim(), EXCERPT) || "(empty)";
    if (this.#status >= 300) return { ...reply, error: `HTTP ${this.#status}: ${reply.error ?? excerpt}` };
    // A caller may well hang up once it has the last word.
    if (reply.error || reply.finishReason || this.#sawDone || isRecord(whole)) return reply;
    if (fault) return { ...reply, error: fault };
    if (this.isClipped) return { ...reply, text: reply.text || this.#body };
    const error = this.#events
      ? "The provider's stream ended before the reply did."
      : `The provider's reply is not JSON: ${excerpt}`;
    return { ...reply, error };
  }
}

import { type Reply, ReplyReader } from "../../shared/apps/replies.ts";
import { messageOf } from "../../shared/errors.ts";
import { clip, isRecord } from "../../shared/values.ts";
import { cacheFile, readCached, writeCached } from "./cache.ts";
import { parsed } from "./json.ts";
import { beginCall } from "./model-call.ts";
import { currentPlace, type Place } from "./steps.ts";

/** All that is needed of the `openai` package's client, so that the SDK need not import it. */
export interface OpenAiClient {
  withOptions(options: { fetch: typeof fetch }): unknown;
}

/** Gives a call that is in no trace a log of its own. It calls `begin` at that log's place. */
export type OwnLog = <Value>(input: unknown, begin: (place: Place) => Value) => Value;

/** Reads a body of Chat Completions or Responses, or as much of a stream as arrived. */
function replyOf(body: string, { isChat, isStreamed }: { isChat: boolean; isStreamed: boolean }): Reply {
  const texts = isStreamed
    ? body.split(/\r?\n/).flatMap((line) => (line.startsWith("data:") ? line.slice(5) : []))
    : [body];
  const reader = new ReplyReader(isChat ? "chat" : "responses");
  for (const text of texts) reader.add(parsed(text));
  const { reply } = reader;
  if (isStreamed && !reply.finishReason && texts.at(-1)?.trim() !== "[DONE]")
    reply.error ??= "The stream was closed before its end.";
  return reply;
}

/** The same bytes, as they come. `end` is given them all before the reader learns that there are no more. */
function tapped(
  body: ReadableStream<Uint8Array>,
  end: (text: string, error?: string) => Promise<void>,
): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const chunks: Uint8Array[] = [];
  const text = (): string => Buffer.concat(chunks).toString();
  let isCancelled = false;

  // It reads ahead, so that a call is logged even if nobody reads its reply.
  async function pump(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    try {
      for (let read = await reader.read(); !read.done && !isCancelled; read = await reader.read()) {
        chunks.push(read.value);
        controller.enqueue(read.value);
      }
    } catch (error) {
      await end(text(), messageOf(error));
      return controller.error(error);
    }
    await end(text());
    if (!isCancelled) controller.close();
  }

  return new ReadableStream({
    start: (controller) => void pump(controller),
    cancel(reason) {
      isCancelled = true;
      return reader.cancel(reason);
    },
  });
}

function loggingFetch(send: typeof fetch, cache: string | undefined, ownLog: OwnLog): typeof fetch {
  return async (url, init) => {
    const route = /\/(chat\/completions|responses)(\?|$)/.exec(String(url))?.[1];
    const request = route && init?.method === "POST" && typeof init.body === "string" && parsed(init.body);
    if (!isRecord(request)) return send(url, init);

    const begin = (place: Place) => ({ recording: place.recording, endCall: beginCall(place, request) });
    const place = currentPlace();
    const { recording, endCall } = place ? begin(place) : ownLog(request.messages ?? request.input, begin);
    const start = performance.now();
    const file = cache && cacheFile(cache, [String(url), request, recording.repeat]);
    const known = file ? await readCached(file) : undefined;

    let response: Response;
    try {
      response = known
        ? new Response(known.body, { headers: { "content-type": known.contentType } })
        : await send(url, init);
    } catch (error) {
      endCall(
        { text: "", toolCalls: [], error: messageOf((error instanceof Error && error.cause) || error) },
        {},
      );
      throw error;
    }

    const { ok, status, statusText } = response;
    const contentType = response.headers.get("content-type") ?? "";
    async function end(body: string, fault?: string): Promise<void> {
      const reply = replyOf(body, {
        isChat: route !== "responses",
        isStreamed: contentType.includes("event-stream"),
      });
      if (!ok) reply.error = `${status} ${reply.error ?? clip(body, 500)}`.trim();
      else if (fault && !reply.finishReason) reply.error = fault;
      const latencyMs = known?.latencyMs ?? Math.round(performance.now() - start);
      endCall(reply, { latencyMs, cached: known !== undefined });
      if (file && !known && !fault && !reply.error && reply.finishReason)
        await writeCached(file, { contentType, body, latencyMs });
    }
    // A fetch from an older library gives a Node stream.
    const body =
      response.body &&
      (response.body instanceof ReadableStream ? response.body : new Response(response.body).body);
    if (!body) return end("").then(() => response);

    const headers = new Headers([...response.headers]);
    if (recording.link) headers.set("x-thumbwheel-log-id", recording.link.id);
    const copy = new Response(tapped(body, end), { status, statusText, headers });
    return Object.defineProperty(copy, "url", { value: response.url });
  };
}

const unwrapped = new WeakMap<typeof fetch, typeof fetch>();

/** It listens at the client's `fetch`, below every helper, so `parse`, `stream` and `runTools` work unchanged. */
export function wrapClient<Client extends OpenAiClient>(
  client: Client,
  cache: string | undefined,
  ownLog: OwnLog,
): Client {
  const given = (client as { fetch?: typeof fetch }).fetch ?? fetch;
  const send = unwrapped.get(given) ?? given;
  const logging = loggingFetch(send, cache, ownLog);
  unwrapped.set(logging, send);
  return client.withOptions({ fetch: logging }) as Client;
}

import { createParser } from "eventsource-parser";
import { assistantMessageOf, type Reply, ReplyReader } from "../../shared/apps/replies.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { CallError } from "../base/calls.ts";
import { tryParseJson } from "../base/json.ts";
import { requireUnbroken } from "./replies.ts";

function completionOf(reply: Reply): object {
  const { model, finishReason, usage, cachedInputTokens } = reply;
  return {
    model,
    choices: [{ message: assistantMessageOf(reply), finish_reason: finishReason }],
    usage: usage && {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
      prompt_tokens_details: { cached_tokens: cachedInputTokens },
    },
  };
}

/** Reads server-sent events to their end, and gives the JSON that a whole reply would have been. */
export async function readStreamedReply(
  body: AsyncIterable<Uint8Array>,
  onContent: (text: string) => void,
): Promise<string> {
  const reader = new ReplyReader("chat");
  const { reply } = reader;
  const decoder = new TextDecoder();
  let isDone = false;
  const parser = createParser({
    onEvent({ data }) {
      isDone ||= data.trim() === "[DONE]";
      const words = reader.add(tryParseJson(data));
      requireUnbroken(reader);
      onContent(words);
    },
  });
  for await (const bytes of body) {
    parser.feed(decoder.decode(bytes, { stream: true }));
    if (reader.length > LIMITS.logBytes)
      throw new CallError(`The reply is larger than the limit of ${LIMITS.logBytes / MB} MB a log.`);
  }
  parser.feed("\n\n");
  if (!isDone && !reply.finishReason)
    throw new CallError("The server's reply ended before it was complete.", { transient: true });
  return JSON.stringify(completionOf(reply));
}

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { vi } from "vitest";
import { cleanUp } from "../support/cleanup.ts";

export const KEY = "sk-provider/0123456789";

export const chunk = (delta, finish_reason = null) => ({
  id: "chatcmpl-1",
  object: "chat.completion.chunk",
  model: "gpt-4o-mini",
  choices: [{ index: 0, delta, finish_reason }],
});

export const eventsOf = (events) =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join("");

export const STREAM = { "content-type": "text/event-stream" };

/** A provider whose every byte a test writes itself, by setting `answer(response)`. */
export async function startProvider() {
  const provider = { requests: [], answer: (response) => response.end("{}") };
  const server = createServer(async (request, response) => {
    provider.requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    provider.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close().closeAllConnections());
  return Object.assign(provider, { url: `http://127.0.0.1:${server.address().port}/v1` });
}

/** A reply's log is written just after it. */
export function logOf({ api }, reply, project = "default") {
  const id = typeof reply === "string" ? reply : reply.headers.get("x-thumbwheel-log-id");
  return vi.waitFor(() => api.get(`/api/projects/${project}/logs/${id}`), { timeout: 20_000, interval: 30 });
}

const USAGE = { prompt_tokens: 7, completion_tokens: 9, total_tokens: 16 };
const opening = (index, id, name) =>
  chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] });
const piece = (index, text) => chunk({ tool_calls: [{ index, function: { arguments: text } }] });

const RESPONSE = {
  id: "resp_1",
  object: "response",
  status: "completed",
  model: "gpt-4o-mini",
  output: [
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "Noted." }] },
    { type: "function_call", call_id: "call_c", name: "note", arguments: '{"n":1}' },
  ],
  usage: { input_tokens: 3, output_tokens: 4 },
};

/** For the scripted model: what the official clients are asked to read, in both languages. */
export function clientScript({ path, body, prompt }) {
  if (path.endsWith("/embeddings")) return { embeddings: [[0.5, -1]] };
  if (path.endsWith("/responses")) {
    if (!body.stream) return { body: RESPONSE };
    const delta = { type: "response.output_text.delta", delta: "Noted." };
    return { events: [delta, { type: "response.completed", response: RESPONSE }] };
  }
  if (prompt === "refuse")
    return { status: 429, headers: { "retry-after": "7" }, error: { message: "Slow down", code: "rate" } };
  if (!body.stream) return `Heard: ${prompt}`;
  return {
    events: [
      chunk({ role: "assistant", content: "Looking at " }),
      chunk({ content: "東京." }),
      opening(0, "call_a", "weather"),
      opening(1, "call_b", "time"),
      piece(0, '{"city":'),
      piece(1, '{"zone":'),
      piece(0, '"東京"}'),
      piece(1, '"JST"}'),
      chunk({}, "tool_calls"),
      { ...chunk({}), choices: [], usage: USAGE },
    ],
  };
}

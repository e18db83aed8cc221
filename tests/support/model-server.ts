import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { cleanUp } from "./cleanup.ts";

function completion({ body, index }, reply) {
  const toolCalls = reply.toolCalls?.map(({ id, name, arguments: values = {} }, position) => ({
    id: id ?? `call_${index}_${position}`,
    type: "function",
    function: { name, arguments: typeof values === "string" ? values : JSON.stringify(values) },
  }));
  const message = { role: "assistant", content: reply.text ?? null, tool_calls: toolCalls };
  return {
    id: `chatcmpl-${index}`,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model: reply.model ?? body.model,
    choices: [
      { index: 0, message, finish_reason: reply.finishReason ?? (toolCalls ? "tool_calls" : "stop") },
    ],
    usage: "usage" in reply ? reply.usage : { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 },
  };
}

function embeddings({ body }, reply) {
  // The openai package asks for base64 unless it is told otherwise.
  const encode = (vector) =>
    body.encoding_format === "base64"
      ? Buffer.from(new Float32Array(vector).buffer).toString("base64")
      : vector;
  const data = reply.embeddings.map((vector, index) => ({
    object: "embedding",
    index,
    embedding: encode(vector),
  }));
  const usage = { prompt_tokens: data.length, total_tokens: data.length };
  return { object: "list", model: body.model, data, usage };
}

function bodyOf(request, reply) {
  if (reply.body !== undefined) return reply.body;
  if (reply.status >= 400)
    return { error: { message: "Scripted error", type: null, code: null, ...reply.error } };
  return reply.embeddings ? embeddings(request, reply) : completion(request, reply);
}

async function stream(response, { events, hold }) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) {
    // In two pieces, as a network may cut an event anywhere, even within a character.
    const bytes = Buffer.from(`data: ${JSON.stringify(event)}\n\n`);
    const cut = bytes.findIndex((byte) => byte > 127) + 1 || 20;
    response.write(bytes.subarray(0, cut));
    await sleep(1);
    response.write(bytes.subarray(cut));
  }
  if (!hold) response.end("data: [DONE]\n\n");
}

/**
 * A scripted OpenAI-compatible server, closed after the test. By default it echoes the last message.
 *
 * The handler gets `{ index, path, headers, body, messages, prompt, inputs }`, where `prompt` is the last
 * message's content and `inputs` are the texts to embed. It may be async, and gives the answer's text or any of:
 * - `text`, `toolCalls: [{ name, arguments }]`, `finishReason`, `usage`, `model`
 * - `embeddings`: a vector for each input
 * - `status`, `headers`, `error: { message, code }`, or `body` for the whole reply
 * - `events`: a stream of these, which ends with [DONE] unless `hold` keeps it open
 * - `delay` in milliseconds, and `drop` to close the connection with no reply
 */
export async function startModelServer(handler = ({ prompt }) => prompt) {
  let inFlight = 0;
  const server = createServer(async (incoming, response) => {
    model.mostInFlight = Math.max(model.mostInFlight, ++inFlight);
    response.on("close", () => inFlight--);
    // A client that is killed while it sends has asked nothing.
    const sent = await text(incoming).catch(() => undefined);
    if (sent === undefined) return;

    const body = sent ? JSON.parse(sent) : {};
    const request = {
      index: model.requests.length,
      path: incoming.url,
      headers: incoming.headers,
      body,
      messages: body.messages,
      prompt: body.messages?.at(-1)?.content,
      inputs: [body.input ?? []].flat(),
    };
    model.requests.push(request);

    const scripted = await model.handler(request);
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    if (reply.delay) await sleep(reply.delay, undefined, { ref: false });
    if (reply.drop) return response.destroy();
    if (reply.events) return stream(response, reply);
    const content = bodyOf(request, reply);
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(typeof content === "string" ? content : JSON.stringify(content));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const model = {
    url,
    /** Points the CLI's default provider at this server. */
    env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: "sk-scripted-model-key" },
    /** May be replaced between runs. */
    handler,
    requests: [],
    inFlight: () => inFlight,
    mostInFlight: 0,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  cleanUp(model.close);
  return model;
}

import { expect, test } from "vitest";
import { logOf } from "../../server/capture/gateway/call-log.ts";
import { ReplyCopy } from "../../server/capture/gateway/reply-copy.ts";
import { Pricer } from "../../server/models/prices.ts";
import { chunk, eventsOf } from "./support.ts";

/** The log of a reply that arrives a byte at a time. A list is a stream's events. */
function logged(reply, { api = "chat", request = {}, fault, status = 200 } = {}) {
  const copy = new ReplyCopy(api);
  const text = Array.isArray(reply) ? eventsOf(reply) : (reply.raw ?? JSON.stringify(reply));
  copy.start(status, /^(data)?:/.test(text) ? "text/event-stream; charset=utf-8" : "application/json");
  for (const byte of Buffer.from(text)) copy.data(Buffer.of(byte));
  const call = { id: "1", api, fields: {}, copy, fault, startedAt: new Date(), latencyMs: 1 };
  const pricer = new Pricer({ m: { input: 1e6, cached_input: 0, output: 1e6 } });
  return logOf(
    { ...call, request: { model: "m", ...request }, requestLength: JSON.stringify(request).length },
    pricer,
  );
}

const called = (...calls) => chunk({ tool_calls: calls });
const tool = (name, text, more) => ({ function: { name, arguments: text }, ...more });
const said = (message) => ({ output: { message } });
const asked = (name, input) => ({ kind: "tool", name, input });
const STOP = chunk({}, "stop");
const TWO_CALLS = { steps: [{}, asked("f", { a: 1 }), asked("f", { a: 2 })] };
const THOUGHT = { output: "Four", steps: [said({ reasoning: "Two and two" })] };
const thinking = (field) => [
  chunk({ [field]: "Two " }),
  chunk({ [field]: "and two" }),
  chunk({ content: "Four" }),
  STOP,
];

test.each([
  [
    "a refusal",
    [chunk({ content: null, refusal: "I can" }), chunk({ refusal: "not" }), STOP],
    { output: "I cannot" },
  ],
  [
    "null content beside a call",
    { choices: [{ message: { content: null, tool_calls: [tool("f", "{}")] }, finish_reason: "tool_calls" }] },
    { output: "", error: undefined, steps: [{}, asked("f", {})] },
  ],
  [
    "the older function_call",
    [
      chunk({ function_call: { name: "f", arguments: '{"a"' } }),
      chunk({ function_call: { arguments: ":1}" } }),
      STOP,
    ],
    { steps: [{}, asked("f", { a: 1 })] },
  ],
  [
    "arguments that end as bad JSON",
    [called(tool("f", '{"a":')), chunk({}, "length")],
    { steps: [{}, asked("f", '{"a":')] },
  ],
  [
    "usage in a last chunk, with cached tokens as a part",
    [
      STOP,
      {
        choices: [],
        usage: { prompt_tokens: 10, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 4 } },
      },
    ],
    { usage: { inputTokens: 10, outputTokens: 5 }, cost: 11 },
  ],
  ["no usage", [STOP], { usage: undefined, cost: undefined }],
  [
    "only the first of several choices",
    [chunk({ content: "One" }), { choices: [{ index: 1, delta: { content: "Two" } }] }, STOP],
    { output: "One" },
  ],
  ["Ollama's and vLLM's reasoning", thinking("reasoning"), THOUGHT],
  ["llama.cpp's reasoning_content", thinking("reasoning_content"), THOUGHT],
  [
    "reasoning both inline and apart",
    [
      chunk({ reasoning_content: "Two and two", content: "<think>Two and two</thi" }),
      chunk({ content: "nk>\nFour" }),
      STOP,
    ],
    THOUGHT,
  ],
  [
    "Ollama's calls that repeat index 0",
    [
      called(tool("f", '{"a":1}', { index: 0, id: "x" })),
      called(tool("f", '{"a":2}', { index: 0, id: "y" })),
      STOP,
    ],
    TWO_CALLS,
  ],
  [
    "Ollama's calls with no id or index",
    [called(tool("f", '{"a":1}')), called(tool("f", '{"a":2}')), STOP],
    TWO_CALLS,
  ],
  [
    "Gemini's calls with no index, which finish as stop",
    [
      called(tool("f", "{}", { id: "x", extra_content: { google: "sig" } }), tool("g", "{}", { id: "y" })),
      STOP,
    ],
    {
      steps: [
        said({ tool_calls: [{ extra_content: { google: "sig" } }, { id: "y" }] }),
        asked("f", {}),
        asked("g", {}),
      ],
    },
  ],
  [
    "Azure's blank first chunk",
    [
      { id: "", model: "", choices: [] },
      chunk({ content: "Hi" }),
      STOP,
      { model: "", choices: [{ index: 0 }] },
    ],
    { output: "Hi", steps: [{ output: { model: "gpt-4o-mini", finishReason: "stop" } }] },
  ],
  [
    "OpenRouter's comments and reasoning_details",
    {
      raw: `: OPENROUTER PROCESSING\n\n${eventsOf([chunk({ reasoning_details: [{ text: "Two and two" }], content: "Four" }), STOP])}`,
    },
    THOUGHT,
  ],
  [
    "an error under HTTP 200",
    [chunk({ content: "Ha" }), { ...chunk({}, "error"), error: { message: "Overloaded" } }, "[DONE]"],
    { output: "Ha", error: "Overloaded" },
  ],
  [
    "a stream that ends early",
    [chunk({ content: "Ha" })],
    { output: "Ha", error: expect.stringContaining("ended before") },
  ],
  [
    "a last event with no blank line",
    { raw: `data: ${JSON.stringify(chunk({ content: "Hi" }, "stop"))}` },
    { output: "Hi", error: undefined },
  ],
  [
    "a page in place of JSON",
    { raw: "<html>" },
    { output: null, error: "The provider's reply is not JSON: <html>" },
  ],
])("logs %s", async (_, reply, expected) => {
  expect(await logged(reply)).toMatchObject(expected);
});

test("logs a request to Responses as chat messages, and as much of its stream as came", async () => {
  const call = (id) => ({ type: "function_call", call_id: id, name: "f", arguments: "{}" });
  const input = [
    { role: "user", content: [{ type: "input_text", text: "Hi" }] },
    { type: "reasoning", summary: [] },
    call("a"),
    call("b"),
    { type: "function_call_output", call_id: "a", output: "1" },
  ];
  const events = [
    { type: "response.created", response: { status: "in_progress", output: [], error: null } },
    { type: "response.output_text.delta", delta: "One" },
    { type: "response.output_item.added", item: { ...call("c"), id: "fc", arguments: "" } },
    { type: "response.function_call_arguments.delta", item_id: "fc", delta: '{"a' },
  ];
  const options = { api: "responses", request: { instructions: "Be brief.", input, user: "u1" } };

  expect(await logged(events, { ...options, fault: "Left." })).toMatchObject({
    input: [
      { role: "system", content: "Be brief." },
      { role: "user", content: "Hi" },
      { role: "assistant", tool_calls: [{ id: "a" }, { id: "b" }] },
      { role: "tool", tool_call_id: "a", content: "1" },
    ],
    ...{ output: "One", error: "Left.", userId: "u1", steps: [{}, asked("f", '{"a')] },
  });
  const failed = { type: "response.failed", response: { status: "failed", error: { message: "Boom" } } };
  expect(await logged([...events, failed], options)).toMatchObject({ output: "One", error: "Boom" });
});

test("keeps the end of a conversation whose many short messages pass the limit", async () => {
  const messages = Array.from({ length: 20_000 }, (_, index) => ({
    role: "user",
    content: `${index}`.padEnd(250),
  }));
  const log = await logged([chunk({ content: "Hi" }, "stop")], { request: { messages } });

  expect(log).toMatchObject({
    input: messages.slice(-20),
    output: "Hi",
    metadata: { clipped: expect.any(String) },
  });
});

import { beforeAll, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { createApp, describeBothSdks, treeOf } from "./support.ts";

const common = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: "gpt-4o-mini" };
const chunk = (delta, finish_reason = null) => ({ ...common, choices: [{ index: 0, delta, finish_reason }] });
const opening = (index, id, name) =>
  chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] });
const piece = (index, text) => chunk({ tool_calls: [{ index, function: { arguments: text } }] });

const TEXT = "Looking at 東京.";
const TEXT_THEN_TWO_CALLS = [
  chunk({ role: "assistant", content: "Looking at " }),
  chunk({ content: "東京." }),
  opening(0, "call_a", "weather"),
  opening(1, "call_b", "time"),
  piece(0, '{"city":'),
  piece(1, '{"zone":'),
  piece(0, '"東京"}'),
  piece(1, '"JST"}'),
  chunk({}, "tool_calls"),
  { ...common, choices: [], usage: { prompt_tokens: 7, completion_tokens: 9, total_tokens: 16 } },
];

const RESPONSE = {
  object: "response",
  status: "completed",
  model: "gpt-4o-mini",
  output: [
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "Responded." }] },
    { type: "function_call", call_id: "call_c", name: "note", arguments: '{"n":1}' },
  ],
  usage: { input_tokens: 3, output_tokens: 4 },
};

function script() {
  let count = 0;
  return ({ prompt, body }) => {
    if (body.input && !body.stream) return { body: RESPONSE };
    if (body.input)
      return {
        events: [
          { type: "response.output_text.delta", delta: "Responded." },
          { type: "response.completed", response: RESPONSE },
        ],
      };
    if (prompt === "endless") return { events: TEXT_THEN_TWO_CALLS.slice(0, 1), hold: true };
    if (body.stream) return { events: TEXT_THEN_TWO_CALLS };
    if (prompt.startsWith("refuse")) return { status: 429, error: { message: "Slow down" } };
    if (prompt === "hang up") return { drop: true };
    return prompt === "count" ? String(++count) : `You said ${prompt}.`;
  };
}

let server;

beforeAll(async () => {
  server = await (await createWorkspace()).serve();
});

describeBothSdks("a wrapped OpenAI client", (language) => {
  let model;
  let seen;
  let logs;
  const logsOf = (asked) => logs.filter(({ input }) => (input[0].content ?? input) === asked);
  const toolsOf = ({ steps }) =>
    steps.filter(({ kind }) => kind === "tool").map(({ name, input, output }) => ({ name, input, output }));

  beforeAll(async () => {
    model = await startModelServer(script());
    const { json, stderr } = await (await createApp(language, server.url, model.env)).run(
      "call_openai",
      language,
    );
    expect(stderr).toBe("");
    seen = json;
    const { items } = await server.api.get(`/api/projects/${language}/logs`);
    logs = await Promise.all(items.map(({ id }) => server.api.get(`/api/projects/${language}/logs/${id}`)));
  });

  test("logs a call once, with its tokens and cost, and leaves the first client alone", () => {
    expect(seen.hello).toBe("You said hello.");
    expect(logsOf("hello")).toMatchObject([
      {
        id: seen.logId,
        output: "You said hello.",
        userId: "ada",
        usage: { inputTokens: 10, outputTokens: 5 },
      },
    ]);
    expect(logsOf("hello")[0].cost).toBeGreaterThan(0);
    expect(logsOf("not wrapped")).toEqual([]);
    expect(JSON.stringify(logs)).not.toContain(model.env.OPENAI_API_KEY);
  });

  test("streamed text, then two tool calls interleaved, gives the text and both calls, whole", () => {
    expect(seen.stream).toBe(TEXT);
    // The second was read only after its trace had ended.
    for (const [log] of [logsOf("weather"), logsOf("read later")]) {
      expect(log).toMatchObject({ output: TEXT, error: null, usage: { inputTokens: 7, outputTokens: 9 } });
      expect(toolsOf(log)).toEqual([
        { name: "weather", input: { city: "東京" } },
        { name: "time", input: { zone: "JST" } },
      ]);
    }
  });

  test("an abandoned stream, a refusal and a lost connection are logged as errors", () => {
    expect(logsOf("endless")).toMatchObject([
      { output: "Looking at ", error: "The stream was closed before its end." },
    ]);
    expect(logsOf("never read")).toHaveLength(1);
    expect(seen.refused).toBe(429);
    expect(logsOf("refuse")).toMatchObject([{ error: "429 Slow down" }]);
    expect(logsOf("hang up")).toMatchObject([{ error: expect.stringMatching(/closed|disconnected/) }]);
  });

  test("logs the Responses API, streamed or not", () => {
    expect(seen.response).toBe("Responded.");
    for (const [log] of [logsOf("respond"), logsOf("respond slowly")]) {
      expect(log).toMatchObject({
        output: "Responded.",
        error: null,
        usage: { inputTokens: 3, outputTokens: 4 },
      });
      expect(toolsOf(log)).toEqual([{ name: "note", input: { n: 1 } }]);
    }
  });

  test("calls in a trace are its steps, and each tool call gets its result", () => {
    const [log] = logsOf("trip");
    expect(treeOf(log)).toEqual([
      "agent",
      "agent > gpt-4o-mini",
      "agent > weather",
      "agent > time",
      "agent > gpt-4o-mini",
    ]);
    expect(toolsOf(log)).toMatchObject([{ input: { city: "東京" }, output: "sunny" }, { output: "noon" }]);
    expect(log).toMatchObject({ output: "You said noon.", usage: { inputTokens: 17, outputTokens: 14 } });
  });

  test("the cache repeats only a successful reply to the very same request", () => {
    const calls = (asked) => model.requests.filter(({ prompt }) => prompt === asked).length;
    expect(seen.cached).toEqual(["1", "1", "2", TEXT, TEXT]);
    expect(["count", "cached weather", "refuse again"].map(calls)).toEqual([2, 1, 2]);
    expect(
      logsOf("count")
        .map(({ cached }) => cached)
        .sort(),
    ).toEqual([false, false, true]);
    expect(logsOf("cached weather").map((log) => toolsOf(log).length)).toEqual([2, 2]);
  });
});

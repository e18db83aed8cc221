import { beforeAll, expect, test, vi } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { chatWith, chunk, clientOf, inPieces, logOf, USAGE, user } from "./support.ts";

const KEY = "sk-local-provider-key";
const call = (index, id, name, text) =>
  chunk({ tool_calls: [{ index, id, function: { name, arguments: text } }] });

function script(request) {
  const { prompt, body } = request;
  if (body.model === "old-server" && body.stream_options)
    return { status: 400, error: { message: "Unknown field" } };
  if (prompt === "think")
    return inPieces(
      request,
      " <thi",
      "nk>Secret plan</th",
      "ink>\n",
      "Key ",
      KEY.slice(0, 9),
      KEY.slice(9),
      " s",
    );
  if (prompt === "break")
    return { events: [chunk({ content: "Half" }), { error: { message: "Overloaded" } }] };
  if (prompt === "endless") return { events: [chunk({ content: "Once upon" })], hold: true };
  if (prompt === "refuse") return { status: 401, error: { message: `Bad key ${KEY}` } };
  if (prompt === "whole") return "All at once";
  if (prompt === "weather") {
    const calls = [
      call(0, "a", "weather", '{"city":'),
      call(1, "b", "weather", '{"city":"Oslo"}'),
      call(0, undefined, "", '"東京"}'),
    ];
    return { events: [...calls, chunk({}, "tool_calls"), USAGE] };
  }
  return inPieces(request, "You said ", prompt);
}

let [model, server, openai] = [];

beforeAll(async () => {
  model = await startModelServer(script);
  const local = { model: "small", provider: "local" };
  const suite = {
    cases: [{ sum: "1 + 1", level: "5" }],
    apps: [
      {
        ...{ name: "tutor", ...local, temperature: 0.2, system_prompt: "Teach year {{ level }}." },
        ...{ examples: [{ input: "5 - 8", output: "-3" }], prompt: "What is {{ sum }}?" },
      },
      { name: "plain", ...local },
      { name: "old", ...local, model: "old-server" },
      {
        name: "agent",
        ...local,
        messages: [user("{{ input }}")],
        tools: [{ name: "weather", parameters: { type: "object" } }],
      },
      {
        name: "backend",
        http: {
          url: `${model.url}/chat/completions`,
          body: { messages: [user("{{ input }}")] },
          output: "choices.0.message.content",
        },
      },
    ],
    providers: { local: { base_url: model.url, api_key: "${LOCAL_KEY}" } },
    prices: { small: { input: 1, output: 2 } },
  };
  const files = {
    "cases.jsonl": suite.cases,
    "tutor.eval.yaml": { ...suite, cases: { file: "cases.jsonl", input: "sum" } },
  };
  const workspace = await createWorkspace({ files });
  const applied = await workspace.run(["apply", "tutor.eval.yaml", "--label", "production"]);
  expect(applied.status, applied.stderr).toBe(0);
  server = await workspace.serve({ env: { LOCAL_KEY: KEY } });
  openai = clientOf(server);
});

async function streamed(name, content) {
  const request = {
    model: name,
    messages: [user(content)],
    stream: true,
    stream_options: { include_usage: true },
  };
  const { data, response } = await openai.chat.completions.create(request).withResponse();
  const pieces = [];
  let [usage, error] = [];
  try {
    for await (const { choices, usage: used } of data) {
      if (choices[0]?.delta.content) pieces.push(choices[0].delta.content);
      usage = used;
    }
  } catch (fault) {
    error = fault.message;
  }
  return { pieces, usage, error, log: await logOf(server, response.headers) };
}

test("a chat reaches the model as a case with turns would, whatever settings the caller has", async () => {
  const messages = [
    { role: "system", content: "Be brief." },
    user("2 + 2"),
    { role: "assistant", content: "4" },
    user("{{ level }} + 1"),
  ];
  const request = {
    model: "tutor",
    messages,
    temperature: 2,
    safety_identifier: "ann",
    metadata: { plan: "pro" },
    variables: { level: 7 },
  };
  const { data, response } = await openai.chat.completions
    .create(request, { headers: { "x-thumbwheel-conversation": "c1" } })
    .withResponse();

  const sent = model.requests.at(-1);
  expect(sent.headers.authorization).toBe(`Bearer ${KEY}`);
  expect(sent.body).toMatchObject({ model: "small", temperature: 0.2 });
  expect(sent.messages.map(({ content }) => content)).toEqual([
    ...["Teach year 7.", "5 - 8", "-3"],
    ...["Be brief.", "What is 2 + 2?", "4", "What is {{ level }} + 1?"],
  ]);
  expect(data).toMatchObject({ model: "tutor@1", usage: { total_tokens: 15 } });
  expect(await logOf(server, response.headers)).toMatchObject({
    ...{
      app: "tutor",
      version: 1,
      runId: null,
      userId: "ann",
      conversationId: "c1",
      metadata: { plan: "pro" },
    },
    ...{ input: messages, variables: { level: 7 }, output: data.choices[0].message.content },
    cost: expect.closeTo(0.00002, 9),
    steps: [{ kind: "model", cached: false }],
  });
});

test("the same question is asked afresh each time", async () => {
  const before = model.requests.length;
  await Promise.all([chatWith(server, "plain@1"), chatWith(server, "plain@v1")]);
  await chatWith(server, "plain@production");
  expect(model.requests.length - before).toBe(3);
});

test("a stream holds no reasoning and no secret, wherever its pieces are cut", async () => {
  const { pieces, usage, log } = await streamed("plain", "think");
  expect(pieces).toEqual(["Key ", "${LOCAL_KEY}", " ", "s"]);
  expect(usage).toEqual({ prompt_tokens: 7, completion_tokens: 3, total_tokens: 10 });
  expect(log).toMatchObject({ input: "think", output: pieces.join(""), usage: { inputTokens: 7 } });
  expect(JSON.stringify(log)).not.toContain(KEY);
});

test("a stream works where the server refuses stream_options or ignores stream, and for an http app", async () => {
  expect((await streamed("old", "a")).pieces).toEqual(["You said ", "a"]);
  const before = model.requests.length;
  await streamed("old", "b");
  expect(model.requests.length - before).toBe(1);
  expect((await streamed("plain", "whole")).pieces).toEqual(["All at once"]);
  expect((await streamed("backend", "c")).pieces).toEqual(["You said c"]);
});

test("a stream that breaks off is not tried again, and ends in an error", async () => {
  const before = model.requests.length;
  const { pieces, error, log } = await streamed("plain", "break");
  expect([pieces, model.requests.length - before]).toEqual([["Half"], 1]);
  expect(error).toContain("Overloaded");
  expect(log).toMatchObject({ output: "Half", error: expect.stringContaining("Overloaded") });
});

test("a caller who leaves cancels the call, and the part that was sent is logged", async () => {
  const request = { model: "plain", messages: [user("endless")], stream: true };
  const { data, response } = await openai.chat.completions.create(request).withResponse();
  for await (const { choices } of data) if (choices[0].delta.content) break;
  const log = await vi.waitFor(() => logOf(server, response.headers), { timeout: 20_000 });
  expect(log).toMatchObject({ output: "Once upon", error: expect.stringContaining("connection closed") });
});

test("the app's own tools are the caller's to run", async () => {
  const asked = [user("weather")];
  const first = await openai.chat.completions
    .stream({ model: "agent", messages: asked })
    .finalChatCompletion();
  const { message, finish_reason } = first.choices[0];
  expect(finish_reason).toBe("tool_calls");
  expect(message.tool_calls.map(({ id, function: { arguments: text } }) => [id, text])).toEqual([
    ["a", '{"city":"東京"}'],
    ["b", '{"city":"Oslo"}'],
  ]);

  const messages = [...asked, message, { role: "tool", tool_call_id: "a", content: "Rain" }];
  const tools = [{ type: "function", function: { name: "weather" } }];
  const second = await openai.chat.completions.create({ model: "agent", messages, tools });
  expect(second.choices[0].message.content).toBe("You said Rain");
  expect(model.requests.at(-1).messages).toEqual(messages);
});

test("a model's fault is a 502 that is logged, holds no key and is not repeated by the client", async () => {
  const before = model.requests.length;
  const fault = await openai.chat.completions
    .create({ model: "plain", messages: [user("refuse")], stream: true })
    .catch((error) => error);
  expect([fault.status, model.requests.length - before]).toEqual([502, 1]);
  expect(fault.message).toContain("Bad key ${LOCAL_KEY}");
  expect((await logOf(server, fault.headers)).error).toContain("The key was refused");
});

test.each([
  ["tutor", {}, 400, 'The request has no "level". Add it to "variables"'],
  ["tutor@9", {}, 404, "tutor has no v9"],
  ["tutor@staging", {}, 404, 'tutor has no label "staging"'],
  ["tutro", {}, 404, 'Did you mean "tutor"?'],
  ["plain", { messages: [] }, 400, "at least one message"],
  ["plain", { n: 2 }, 400, "one answer"],
  ["plain", { variables: { Attachments: [] } }, 400, "cannot be named"],
  ["plain", { tools: [{ type: "function", function: { name: "pay" } }] }, 400, 'without the tool "pay"'],
])("%s with %j is refused before any call", async (name, fields, status, message) => {
  const before = model.requests.length;
  const reply = await chatWith(server, name, "Hi", fields);
  expect([reply.status, model.requests.length - before]).toEqual([status, 0]);
  expect(reply.body.error).toMatchObject({
    type: "invalid_request_error",
    message: expect.stringContaining(message),
  });
});

test("a version that logs only named is not listed, and says why it cannot be served", async () => {
  const logs = ["legacy", "plain"].map((app) => ({ input: "a", output: "b", app, version: "beta" }));
  await server.api.post("/api/projects/default/logs", { logs });
  const names = (await openai.models.list()).data.map(({ id }) => id);
  expect(names).toEqual(
    ["agent", "backend", "old", "plain", "tutor"].flatMap((app) => [app, `${app}@production`]),
  );
  expect((await chatWith(server, "legacy")).body.error.message).toContain("logs or an SDK gave it a name");
  expect(await openai.models.retrieve("plain")).toMatchObject({ id: "plain", version: 1 });
});

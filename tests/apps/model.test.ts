import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

test("values go into a prompt as they are, and objects as JSON", async () => {
  const model = await startModelServer();
  const texts = ["{{ other }}", "{% if", "$&", "x<y & z", "${HOME}"];
  const lines = [
    ...texts.map((question) => JSON.stringify({ question, other: "no" })),
    '{"question": 9007199254740993}',
    '{"question": "q", "tags": ["red", "blue"], "user": {"id": 1}}',
  ];
  const prompt = "{{ Question }}{% if user %} {{ tags }} {{ user }}{% endif %}";
  const workspace = await suiteWorkspace(
    { cases: "cases.jsonl", apps: [{ model: "m", prompt }] },
    { env: model.env, files: { "cases.jsonl": lines.join("\n") } },
  );
  expect((await workspace.results()).map(({ output }) => output)).toEqual([
    ...texts,
    "9007199254740993",
    'q ["red","blue"] {"id":1}',
  ]);
});

test("a name that only some cases lack is their error, unless it has a default", async () => {
  const model = await startModelServer();
  const cases = [{ input: "a", tone: "dry" }, { input: "b" }];
  const apps = ["{{ tone }}", "{{ tone | default: 'warm' }}{{ expected }}"].map((prompt) => ({
    model: "m",
    prompt,
  }));
  const workspace = await suiteWorkspace({ cases, apps }, { env: model.env });
  const [strict, lenient] = await Promise.all(
    (await workspace.runSuite()).json.runs.map(workspace.resultsOf),
  );
  expect(strict).toMatchObject([
    { output: "dry" },
    { status: "error", error: expect.stringContaining('no "tone"') },
  ]);
  expect(lenient).toMatchObject([{ output: "dry" }, { output: "warm" }]);
});

test("the request holds the system prompt, examples, settings and tools, and chat input goes as it is", async () => {
  const model = await startModelServer(() => ({ toolCalls: [{ name: "add", arguments: { a: 1 } }] }));
  const chat = [
    { role: "user", content: "{{ hi }}" },
    { role: "assistant", content: "Hello" },
    { role: "user", content: "1+1" },
  ];
  const tool = { name: "add", parameters: { type: "object" } };
  const app = {
    model: "m",
    system_prompt: "Be brief.",
    examples: [{ input: "5 - 8", output: -3 }],
    prompt: "What is {{ input }}?",
    temperature: 0,
    tools: [tool],
  };
  const workspace = await suiteWorkspace(
    { cases: [{ input: "2+2" }, { input: chat }], apps: [app], concurrency: 1 },
    { env: model.env },
  );
  const results = await workspace.results();

  const opening = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "5 - 8" },
    { role: "assistant", content: "-3" },
  ];
  expect(model.requests[0].body).toEqual({
    model: "m",
    messages: [...opening, { role: "user", content: "What is 2+2?" }],
    temperature: 0,
    tools: [{ type: "function", function: tool }],
  });
  expect(model.requests[1].messages).toEqual([...opening, ...chat]);
  expect(results[0]).toMatchObject({
    input: "2+2",
    output: "",
    toolCalls: [{ name: "add", arguments: { a: 1 } }],
  });
});

test("the turns of a conversation share one history, and any turn can be checked", async () => {
  const model = await startModelServer(({ messages }) => `reply ${messages.length}`);
  const turns = [
    { input: "one", checks: [{ equals: "reply 9" }] },
    { input: "two", expected: "reply 3" },
    { input: "three", expected: "reply 5" },
  ];
  const suite = {
    cases: [{ turns }],
    apps: [{ model: "m", prompt: "Q: {{ input }}" }],
    checks: [{ equals: "{{ expected }}" }],
  };
  const [result] = await (await suiteWorkspace(suite, { env: model.env })).results();
  expect(model.requests[2].messages.map(({ content }) => content)).toEqual([
    "Q: one",
    "reply 1",
    "Q: two",
    "reply 3",
    "Q: three",
  ]);
  expect(result.input.map(({ content }) => content)).toEqual(["one", "reply 1", "two", "reply 3", "three"]);
  expect(result).toMatchObject({ status: "failed", output: "reply 5", usage: { inputTokens: 30 } });
  expect(result.scores.map(({ name, passed }) => [name, passed])).toEqual([
    ["turn 1: equals 2", false],
    ["turn 2: equals", true],
    ["equals", true],
  ]);
});

describeOnBothDatabases("versions", (database) => {
  test("an edit makes the next version, and going back finds the old one", async () => {
    const model = await startModelServer();
    const workspace = await suiteWorkspace({}, { database, env: model.env });
    const versions = [];
    for (const app of [{ prompt: "A" }, { prompt: "B" }, { concurrency: 2, prompt: "A" }]) {
      workspace.write(SUITE, { cases: ["q"], apps: [{ name: "tutor", model: "m", ...app }] });
      versions.push((await workspace.runSuite()).json.runs[0].version);
    }
    expect(versions).toEqual([1, 2, 1]);
    expect((await workspace.runSuite("--model", "other")).json.runs[0]).toMatchObject({
      version: 3,
      model: "other",
    });
  });
});

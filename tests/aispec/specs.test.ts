import { expect, test } from "vitest";
import { stringify } from "yaml";
import { YamlFile } from "../../server/base/yaml-file.ts";
import { suitesOfYaml } from "../../server/suites/upload.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, parseLines } from "../support/workspace.ts";

const step = (prompt, expected_output) => ({ prompt, expected_output });
function convert(spec) {
  const { suites, notes } = suitesOfYaml(new YamlFile("app.yaml", stringify(spec)));
  return { ...suites[0], notes };
}

/** The app echoes, and the judge passes an answer unless its expectation says "never". */
function startEcho() {
  return startModelServer(({ body }) => {
    const last = body.messages.at(-1).content;
    if (!body.response_format) return `You said ${last}`;
    return JSON.stringify({ reason: "As asked.", verdict: last.includes("never") ? "fail" : "pass" });
  });
}

test("a Kubernetes spec runs: a test is a case, its steps one conversation, and each has a judge", async () => {
  const model = await startEcho();
  const assistant = {
    model: "small",
    type: "text",
    system_prompt: "Answer with {{ braces }}.",
    tests: [
      { name: "greets", steps: [step("hey", "A greeting, {{ as typed }}.")] },
      { name: "greets", steps: [step("hey", "This is never met.")] },
      { name: "remembers", steps: [step("I am Ada", "This is never met."), step("Who am I?", "Names Ada.")] },
    ],
  };
  const spec = {
    apiVersion: "app.aispec.org/v1alpha1",
    kind: "AIApp",
    metadata: { name: "greeter" },
    spec: { name: "ignored", assistants: [assistant] },
  };
  const workspace = await createWorkspace({ env: model.env, files: { "helix.yaml": spec } });

  const { status, json } = await workspace.run(["run", "helix.yaml", "--json"]);

  expect(status).toBe(1);
  expect(json.runs).toMatchObject([{ app: "greeter", total: 3, passed: 1, failed: 2 }]);
  const results = parseLines((await workspace.run(["export", "run", json.runs[0].id])).stdout);
  expect(results.map(({ caseId, status }) => [caseId, status])).toEqual([
    ["greets", "passed"],
    ["greets 2", "failed"],
    ["remembers", "failed"],
  ]);
  const sent = model.requests.map(({ body }) => body.messages.map(({ content }) => content));
  expect(sent).toContainEqual(["Answer with {{ braces }}.", "I am Ada", "You said I am Ada", "Who am I?"]);
  const judged = sent.map((texts) => texts.at(-1)).find((text) => text.includes("{{ as typed }}"));
  expect(judged).toContain("Does the answer meet this expectation?\nA greeting, {{ as typed }}.");
  expect(judged).not.toContain("<expected_answer>");

  await workspace.run(["convert", "helix.yaml"]);
  const again = await workspace.run(["run", "suite.eval.yaml", "--json"], {
    env: { THUMBWHEEL_DB: "other.db" },
  });
  expect(again.json.runs).toMatchObject([{ app: "greeter", total: 3, passed: 1, failed: 2 }]);
});

test("each assistant gets only its own tests, and one without a model takes --model", async () => {
  const model = await startEcho();
  const assistants = [
    { name: "sales", tests: [{ steps: [step("price?", "A price.")] }] },
    { name: "help", model: "b", tests: [{ steps: [step("a", "A.")] }, { steps: [step("b", "B.")] }] },
    { name: "idle", model: "c" },
  ];
  const workspace = await createWorkspace({
    env: model.env,
    files: { "app.yaml": { name: "shop", assistants } },
  });

  const { status, json, stderr } = await workspace.run(["run", "app.yaml", "--model", "a", "--json"]);
  expect(status).toBe(0);
  expect(json.runs.map(({ app, passed, total }) => [app, passed, total])).toEqual([
    ["sales", 1, 1],
    ["help", 2, 2],
  ]);
  expect(stderr).toContain("Skipped idle, which has no tests.");

  const unnamed = await workspace.run(["run", "app.yaml", "--app", "sales"]);
  expect(unnamed.status).toBe(2);
  expect(unnamed.stderr).toContain("app.yaml line 3: assistants[0].model: this assistant names no model.");

  const { suites } = (await workspace.run(["convert", "app.yaml", "--json"])).json;
  expect(suites.map(({ file, cases }) => [file, cases])).toEqual([
    ["suite-sales.eval.yaml", 1],
    ["suite-help.eval.yaml", 2],
    ["suite-idle.eval.yaml", 0],
  ]);
  expect((await workspace.run(["run", "suite-help.eval.yaml"])).stderr).toContain(
    "the place of app.yaml, delete that",
  );
});

test("fields that are misplaced or not supported are named with their lines, and blank ones are not", () => {
  const { definition, notes } = convert({
    system_prompt: "Too high up.",
    triggers: [{ cron: { schedule: "@daily" } }],
    avatar: "bot.png",
    gate: { min_pass_rate: 0.5 },
    tests: [{ name: "stray", expected_output: "Too high up.", steps: [step("hi", "A greeting.")] }],
    assistants: [
      { name: "", provider: "togetherai", model: "m", max_tokens: 0, temprature: 1, zapier: [], lora_id: "" },
    ],
  });

  expect(notes).toEqual([
    'app.yaml line 1: system_prompt: "system_prompt" is misplaced, and is ignored. It belongs in an assistant.',
    'app.yaml line 2: triggers: "triggers" is not supported, and is ignored.',
    expect.stringMatching(/line 8: tests: "tests" is misplaced: .* run against every assistant/),
    expect.stringMatching(/line 10: .*"expected_output" is misplaced.* in one of a test's "steps"/),
    expect.stringMatching(/line 19: .*"temprature" is not supported.* Did you mean "temperature"\?$/),
    expect.stringMatching(/line 16: .*"togetherai" is not under "providers"/),
  ]);
  expect(definition.apps).toEqual([{ name: "app", model: "m" }]);
  expect(definition.cases).toEqual([{ id: "stray", input: "hi", expected: "A greeting." }]);
  expect(definition.gate).toMatchObject({ min_pass_rate: 0.5 });
});

test("the nulls of a server's export are unset fields", () => {
  const knowledge = [{ name: "faq", source: { text: "Open daily.", web: null, s3: null, filestore: null } }];
  const apis = [{ url: "http://localhost/", schema: { paths: {}, example: null }, headers: null }];
  expect(convert({ assistants: [{ model: "m", knowledge, apis }] }).definition.apps).toMatchObject([
    { knowledge: [{ source: { text: "Open daily." } }], apis: [{ schema: { example: null } }] },
  ]);
});

test("half a key is named with its whole, and a file of several resources is refused in plain words", () => {
  const { notes } = convert({
    assistants: [{ model: "m", tests: [{ steps: [{ prompt: "a", expected: "b" }] }] }],
  });
  expect(notes).toEqual([expect.stringContaining('Did you mean "expected_output"?')]);
  expect(() => new YamlFile("app.yaml", "kind: AIApp\n---\nkind: Secret\n")).toThrow(
    "line 2: a second document",
  );
});

test.each([
  [{ assistants: [] }, "needs at least one assistant"],
  [
    { assistants: [{ model: "m", type: "image" }] },
    'line 3: assistants[0].type: only assistants of type "text"',
  ],
  [{ assistants: [{ model: "m", tests: [{ name: "a" }] }] }, 'a test needs "steps"'],
  [{ assistants: [{ model: "m", tests: [{ steps: [{ promt: "a" }] }] }] }, 'a step needs a "prompt"'],
  [
    { assistants: [{ model: "m", temperature: "hot" }] },
    "line 3: assistants[0].temperature: expected a number",
  ],
])("%j is refused", (spec, message) => {
  expect(() => convert(spec)).toThrow(message);
});

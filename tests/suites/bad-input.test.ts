import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { createWorkspace } from "../support/workspace.ts";

const CASES = "cases:\n  - { question: a, expected: b }\n";
const APP = "apps:\n  - model: m\n";

test.each([
  [
    "a misspelt key",
    `${CASES}${APP}    system_promt: x`,
    /line 5: .*unknown key "system_promt"\. Did you mean "system_prompt"\?/,
  ],
  [
    "a misspelt variable",
    `${CASES}${APP}    prompt: "{{ questoin }}"`,
    /line 5: .*no case has "questoin"\. Did you mean "question"\?/,
  ],
  [
    "no column for the input",
    `cases:\n  - { asked: a }\n${APP}    prompt: "{{ input }}"`,
    /line 5: .*no case has "input".*input: COLUMN/,
  ],
  ["an unquoted template", `${CASES}${APP}    prompt: {{ question }}`, /line 5: .*in quotes/],
  [
    "a variable in single braces",
    `${CASES}${APP}    prompt: What is {question}?`,
    /line 5: .*Write \{\{ question \}\}/,
  ],
  ["an unquoted colon", `${CASES}${APP}    prompt: Question: {{ question }}`, /line 5: .*holds a colon, so/],
  [
    "each of three misspelt keys",
    `${CASES}${APP}    system: x\n    temprature: 0\nchecks:\n  - contain: x`,
    /line 5: .*nearest is "system_prompt".*\n.*line 6: .*"temperature"\?\n.*line 8: .*"contains"\?\n$/,
  ],
  [
    "a key with an invisible space",
    `${CASES}${APP}    provider: p\nproviders:\n  p: { base_url: "http://127.0.0.1", api_key: "sk-abc\u200b" }`,
    /line 7: .*no key has, at position 7/,
  ],
  ["an app of no kind", `${CASES}apps:\n  - name: x`, /line 4: .*needs one of model, http/],
  ["a broken pattern", `${CASES}${APP}checks:\n  - regex: "("`, /line 6: checks\[0\]\.regex/],
  [
    "a broken check in a case",
    `cases:\n  - { input: a, checks: [{ regex: "(" }] }\n${APP}`,
    /checks\[0\]\.regex/,
  ],
  [
    "an unknown provider",
    `${CASES}${APP}    provider: locl\nproviders: { local: { base_url: x } }`,
    /line 5: .*Did you mean "local"/,
  ],
  ["an unset variable", `${CASES}${APP}    system_prompt: \${NOT_SET}`, /line 5: .*NOT_SET is not set/],
  ["a missing cases file", `${APP}cases: nope.csv`, /line 3: .*nope\.csv: there is no such file/],
  ["a broken line of cases", `${APP}cases: broken.jsonl`, /broken\.jsonl line 2/],
  ["a missing module", `${CASES}apps:\n  - module: nope.ts`, /line 4: .*no file nope\.ts/],
  ["a template in a command", `${CASES}apps:\n  - command: echo {{ question }}`, /line 4: .*standard input/],
  ["the same app twice", `${CASES}${APP}  - model: m`, /line 5: .*same as an earlier one/],
  [
    "a model that makes no name",
    `${CASES}apps:\n  - model: local/..`,
    /line 4: .*only dots. Give it a "name"/,
  ],
  ["a rate in per cent", `${CASES}${APP}gate: { min_pass_rate: 90 }`, /line 5: .*0\.9 for 90%/],
  ["an empty file", "", /is not a suite/],
])("%s is refused before any call, with nothing stored", async (_, suite, message) => {
  const model = await startModelServer();
  const files = { "broken.jsonl": '{"input": "a"}\n{"input": \n' };
  const workspace = await suiteWorkspace(suite, { env: model.env, files });
  const { status, stderr, json } = await workspace.runSuite();
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect([status, json.ok, model.requests.length]).toEqual([2, false, 0]);
  if (existsSync(workspace.databaseLocation))
    expect(await workspace.query("select * from projects")).toEqual([]);
});

test("a missing key, a wrong flag and an unknown app give status 2 and the remedy", async () => {
  const workspace = await suiteWorkspace(`${CASES}${APP}    name: tutor`);
  for (const [flags, message] of [
    [[], "Set OPENAI_API_KEY"],
    [["--concurrency", "0"], "from 1 to 1000"],
    [["--repeat", "2"], "--repeats"],
    [["--app", "tuto"], 'Did you mean "tutor"?'],
  ]) {
    const { status, stderr, json } = await workspace.runSuite(...flags);
    expect([status, json.ok, stderr]).toEqual([2, false, expect.stringContaining(message)]);
  }
});

test("numbers in a suite keep the digits that were typed", async () => {
  const suite =
    "cases:\n  - { input: 00501, said: 1.50 }\napps: [{ recorded: said }]\nchecks: [{ equals: 1.50 }]";
  expect(await (await suiteWorkspace(suite)).results()).toMatchObject([
    { input: "00501", output: "1.50", status: "passed" },
  ]);
});

test("init writes a suite that runs, and overwrites nothing", async () => {
  const model = await startModelServer(() => "Paris");
  const workspace = await createWorkspace({ env: { ...model.env, THUMBWHEEL_DB: "" } });
  expect((await workspace.run(["init"])).status).toBe(0);
  // The run's number and id, then 1 passed and 2 failed.
  expect((await workspace.run(["run", SUITE])).stdout).toMatch(/assistant v1 +1 \(\w{12}\) +1 +2 +33%/);
  expect(workspace.read(".thumbwheel/.gitignore")).toBe("*\n");
  workspace.write("cases.csv", "mine");
  expect((await workspace.run(["init"])).status).toBe(2);
  expect(workspace.read("cases.csv")).toBe("mine");
});

import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { suiteWorkspace } from "../support/suites.ts";
import { createWorkspace, parseLines } from "../support/workspace.ts";

const RUN = ["run", "suites/suite.eval.yaml", "--json"];

async function scoresOf(answers, checks, files = {}, settings = {}) {
  const cases = answers.map((said, index) => ({ input: `question ${index}`, expected: "ab", said }));
  const suite = { cases, apps: [{ recorded: "said" }], checks, ...settings };
  const workspace = await createWorkspace({ files: { "suites/suite.eval.yaml": suite, ...files } });
  const { json } = await workspace.run(RUN);
  const results = parseLines((await workspace.run(["export", "run", json.runs[0].id])).stdout);
  return results.map(({ scores }) => scores.map(({ value, passed, reason }) => [value, passed, reason]));
}

const error = (text) => [[null, null, expect.stringContaining(text)]];

test("a TypeScript module gives a verdict, a value or a skip, and anything else is an error", async () => {
  const code = `
    const results: Record<string, unknown> = { yes: true, zero: 0, skip: null, nan: Number.NaN, text: "true" };
    export default async ({ output, expected, options }: { output: string; expected: string; options: { to: string } }) => {
      if (output === "throw") throw new Error("no database");
      if (output === "hang") await new Promise(() => {});
      return output === "own" ? { passed: false, value: 0.4, reason: \`\${options.to}: \${expected}\` } : results[output];
    };`;
  const answers = ["yes", "zero", "own", "skip", "forgotten", "nan", "text", "throw", "hang"];
  const checks = [{ module: "./check.ts", with: { to: "{{ input }}" } }];
  expect(await scoresOf(answers, checks, { "suites/check.ts": code }, { timeout: 1 })).toEqual([
    [[1, true, '"./check.ts" gave true']],
    [[0, false, "the score is 0, under 0.5"]],
    [[0.4, false, "question 2: ab"]],
    [],
    error("gave nothing"),
    error('gave "NaN"'),
    error('gave "true"'),
    error("no database"),
    error("within 1 s"),
  ]);
});

test("a command reads the answer on stdin, and prints its score", async () => {
  const code = `
    const { output } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
    if (output === "crash") { console.error("broken"); process.exit(3); }
    console.log(output);`;
  const answers = ["True", "7", '{"pass": true, "reason": "$(exit 1)"}', "maybe", "crash"];
  const checks = [{ command: `"${process.execPath}" check.cjs` }];
  expect(await scoresOf(answers, checks, { "suites/check.cjs": code })).toEqual([
    [[1, true, expect.stringMatching(/ gave true$/)]],
    [[7, true, "the score is 7, at least 0.5"]],
    [[1, true, "$(exit 1)"]],
    error('gave "maybe"'),
    error("status 3: broken"),
  ]);
});

test("inline JavaScript is an expression or a body, and a schema may be a file", async () => {
  const checks = [
    { javascript: "output.length", threshold: 3 },
    { javascript: "({ pass: false, score: 0.9 })", threshold: 0.5 },
    { javascript: "const input = JSON.parse(output);\nreturn input.length === 0;" },
    { json_schema: "list.yaml" },
  ];
  const [scores] = await scoresOf(["[]"], checks, { "suites/list.yaml": { type: "array", minItems: 1 } });
  expect(scores).toEqual([
    [2, false, "the score is 2, under 3"],
    [0.9, true, "the score is 0.9, at least 0.5"],
    [1, true, expect.stringMatching(/^"const input = .* gave true$/)],
    [0, false, "the JSON must not have fewer than 1 items"],
  ]);
});

test.each([
  [
    { checks: [{ module: "./gone.ts" }] },
    /suite\.eval\.yaml line \d+: checks\[0\]\.module: there is no file/,
  ],
  [{ checks: [{ javascript: "output ===" }] }, /line \d+: checks\[0\]\.javascript: .*Write one expression/],
  [{ checks: [{ judge: "Is kind.", provider: "locl" }] }, /line \d+: checks\[0\]\.provider: .*"locl"/],
  [{ cases: [{ input: "a", checks: [{ command: "echo true > ran" }] }] }, /may run no code/],
])("%j is refused before any model is called", async (part, message) => {
  const model = await startModelServer();
  const suite = { cases: [{ input: "a" }], apps: [{ model: "writer" }], ...part };
  const workspace = await createWorkspace({ files: { "suites/suite.eval.yaml": suite }, env: model.env });
  expect(await workspace.run(RUN)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect([model.requests.length, existsSync(workspace.path("suites", "ran"))]).toEqual([0, false]);
});

test("a module's cached model calls keep their time, and overlap where they were made together", async () => {
  const model = await startModelServer(() => "Hello");
  const app = `export default async (_, { chat }) => {
    const ask = (content) => chat({ messages: [{ role: "user", content }] });
    await Promise.all([ask("a"), ask("b")]);
    return (await ask("c")).text;
  };`;
  const suite = {
    cases: ["Hi"],
    apps: [{ module: "./app.mjs", chat: { model: "any" } }],
    recordings: "replies.jsonl",
  };
  const workspace = await suiteWorkspace(suite, { env: model.env, files: { "app.mjs": app } });
  await workspace.runSuite("--record");
  const slow = workspace.read("replies.jsonl").replaceAll(/("latency\w*":) ?\d+/g, "$1 1000000");
  workspace.write("replies.jsonl", slow);

  const [{ latencyMs }] = await workspace.results("--replay");
  expect(Math.floor(latencyMs / 1_000_000)).toBe(2);
});

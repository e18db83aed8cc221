import { expect, test } from "vitest";
import { suiteWorkspace } from "../support/suites.ts";

const SEEDED_APP = `
import { appendFileSync } from "node:fs";
import { shout } from "./shout.ts";

const note = (text: string): void => appendFileSync("events.txt", text + "\\n");

export async function setup({ input }: { input: string }) {
  note("setup " + input);
  await new Promise((done) => setTimeout(done, 20));
  return { seeded: input };
}

export function teardown(_: unknown, { fixture }) {
  note("teardown " + fixture.seeded);
}

export default function answer({ input }, { fixture, repeat, step }) {
  console.log("chatter");
  setInterval(() => {}, 1000);
  if (input === "boom") throw new Error("It broke.");
  step({ kind: "tool", name: "lookup", input: { key: input }, output: 1 });
  return { text: shout(fixture.seeded), repeat };
}
`;

test("a TypeScript module seeds and clears each case in turn, even when the case fails", async () => {
  const files = {
    "app.ts": SEEDED_APP,
    "shout.ts": "export const shout = (text: string) => text.toUpperCase();",
  };
  const workspace = await suiteWorkspace(
    { cases: ["a", "boom", "c"], apps: [{ module: "./app.ts" }] },
    { files },
  );
  const { json, stderr } = await workspace.runSuite();
  expect(stderr).toContain("chatter");
  expect(await workspace.resultsOf(json.runs[0])).toMatchObject([
    { output: { text: "A", repeat: 0 }, toolCalls: [{ name: "lookup", arguments: { key: "a" } }] },
    { status: "error", error: expect.stringContaining("It broke.") },
    { output: { text: "C" } },
  ]);
  expect(workspace.read("events.txt").trim().split("\n")).toEqual(
    ["a", "boom", "c"].flatMap((id) => [`setup ${id}`, `teardown ${id}`]),
  );
});

test("an edit to a module is a new version, and is what runs", async () => {
  const workspace = await suiteWorkspace({ cases: ["q"], apps: [{ module: "app.mjs" }] });
  for (const [index, answer] of ["old", "new"].entries()) {
    workspace.write("app.mjs", `export default () => "${answer}";`);
    const [run] = (await workspace.runSuite()).json.runs;
    expect(run).toMatchObject({ app: "app", version: index + 1, cached: 0 });
    expect(await workspace.resultsOf(run)).toMatchObject([{ output: answer }]);
  }
});

test("a module that hangs, throws or returns nothing that can be stored, fails only that case", async () => {
  const app = `const loop = {}; loop.loop = loop;
    export default ({ input }) => input === "slip" ? input.a.b : ({ hang: new Promise(() => {}), loop, huge: "x".repeat(9e6), fine: 0 })[input];`;
  const suite = {
    cases: ["hang", "nothing", "loop", "huge", "slip", "fine"],
    apps: [{ module: "app.mjs" }],
    timeout: 1,
  };
  const results = await (await suiteWorkspace(suite, { files: { "app.mjs": app } })).results();
  expect(results.map(({ error, output }) => error ?? output)).toEqual([
    expect.stringContaining("No reply within 1 s"),
    expect.stringContaining("returned nothing"),
    expect.stringContaining("cannot be stored as JSON"),
    expect.stringContaining("8 MB"),
    expect.stringContaining("(reading 'b') (app.mjs line 2)"),
    0,
  ]);
});

test("a command gets the case on stdin, never in its command line", async () => {
  const traceback = 'Traceback (most recent call last):\n  File "app.py", line 3\n    a["b"]\nKeyError: b';
  const app = `const { question, city } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
    if (question === "fail") { console.error("No such thing"); process.exit(3); }
    if (question === "python") { console.error(${JSON.stringify(traceback)}); process.exit(1); }
    console.log(question + " in " + city);`;
  const cases = [{ question: "$(echo hi); `é`", city: "Oslo" }, { question: "fail" }, { question: "python" }];
  const suite = { cases, apps: [{ command: `"${process.execPath}" app.cjs` }] };
  expect(await (await suiteWorkspace(suite, { files: { "app.cjs": app } })).results()).toMatchObject([
    { output: "$(echo hi); `é` in Oslo" },
    { error: "The command exited with status 3: No such thing" },
    { error: `The command exited with status 1: KeyError: b\n\n${traceback}` },
  ]);
});

test("a recorded answer is found inside JSON in a CSV cell, and a missing one is an error", async () => {
  const files = { "cases.csv": 'question,old\n00501,"{""answer"": ""yes""}"\nb,"{""answr"": 1}"\n' };
  const workspace = await suiteWorkspace(
    { cases: "cases.csv", apps: [{ recorded: "old.answer" }] },
    { files },
  );
  expect(await workspace.results()).toMatchObject([
    { input: "00501", output: "yes", latencyMs: null },
    { status: "error", error: expect.stringContaining('no recorded answer in "old.answer"') },
  ]);
});

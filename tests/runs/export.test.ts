import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { suiteWorkspace } from "../support/suites.ts";

const suite = {
  project: "shop",
  cases: [
    { id: "b", input: "3 - 1", expected: "2", said: "2" },
    { id: "a", input: "=1+1", expected: "2", said: "@three" },
  ],
  apps: [{ recorded: "said" }],
  checks: [{ number: "{{ expected }}" }],
};

test("a run is exported in case order, as JSONL or as a table whose cells stay text", async () => {
  const workspace = await suiteWorkspace(suite);
  const [first, second] = await workspace.results();
  expect(first).toMatchObject({
    caseId: "b",
    repeat: 0,
    logId: expect.any(String),
    input: "3 - 1",
    expected: "2",
    output: "2",
    status: "passed",
    scores: [{ name: "number", source: "check", value: 1, passed: true, reason: expect.any(String) }],
  });
  expect(second).toMatchObject({ caseId: "a", status: "failed" });

  expect((await workspace.run(["export", "run", "1", "--out", "run.csv"])).status).toBe(0);
  const { data } = Papa.parse(workspace.read("run.csv"), { header: true, skipEmptyLines: true });
  expect(data[1]).toMatchObject({ input: "'=1+1", output: "'@three", "score: number": "0" });

  if (process.platform === "win32") return;
  const pipe = workspace.path("pipe");
  execFileSync("mkfifo", [pipe]);
  const [piped] = await Promise.all([
    readFile(pipe, "utf8"),
    workspace.run(["export", "run", "1", "--out", pipe]),
  ]);
  expect([piped, statSync(pipe).isFIFO()]).toEqual([expect.stringContaining('"caseId":"b"'), true]);
});

test("an unknown run, project or folder is named", async () => {
  const workspace = await suiteWorkspace(suite);
  await workspace.runSuite();
  for (const [args, words] of [
    [["nope"], 'no run "nope"'],
    [["1", "--project", "shp"], 'Did you mean "shop"?'],
    [["1", "--out", "missing/run.csv"], "its folder does not exist"],
  ]) {
    const { status, stderr } = await workspace.run(["export", "run", ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  }
});

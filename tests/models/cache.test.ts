import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

describeOnBothDatabases("the cache", (database) => {
  test("keeps each repeat's own answer and latency", async () => {
    const model = await startModelServer(({ index }) => ({ text: "ABCDEF"[index], delay: 30 }));
    const suite = { cases: ["q"], apps: [{ model: "m" }], repeats: 3, concurrency: 1 };
    const workspace = await suiteWorkspace(suite, { database, env: model.env });
    const first = await workspace.results();
    const second = await workspace.results();
    expect(first.map(({ output, cached }) => [output, cached])).toEqual([
      ["A", false],
      ["B", false],
      ["C", false],
    ]);
    expect(second).toMatchObject(first.map(({ output, latencyMs }) => ({ output, latencyMs, cached: true })));
    expect(first[0].latencyMs).toBeGreaterThanOrEqual(29);
    expect(model.requests).toHaveLength(3);
    expect((await workspace.results("--no-cache")).map(({ output }) => output)).toEqual(["D", "E", "F"]);
  });
});

test("requests that differ only in tools, address or a setting are separate calls", async () => {
  const [model, other] = [await startModelServer(), await startModelServer()];
  const variants = [
    {},
    { temperature: 0 },
    { tools: [{ name: "add" }] },
    { tools: [{ name: "sub" }] },
    { provider: "other" },
  ];
  const suite = { cases: ["q"], providers: { other: { base_url: other.url } } };
  const workspace = await suiteWorkspace({}, { env: model.env });
  for (const variant of [...variants, variants[1]]) {
    workspace.write(SUITE, { ...suite, apps: [{ model: "m", ...variant }] });
    await workspace.runSuite();
  }
  expect([model.requests.length, other.requests.length]).toEqual([4, 1]);
});

test("a failure is not cached", async () => {
  const model = await startModelServer(({ index }) => (index === 0 ? { status: 400 } : "fine"));
  const workspace = await suiteWorkspace({ cases: ["q"], apps: [{ model: "m" }] }, { env: model.env });
  expect(await workspace.results()).toMatchObject([{ status: "error" }]);
  expect(await workspace.results()).toMatchObject([{ output: "fine" }]);
});

test("recorded replies replay with no key or server, and a missing one is an error", async () => {
  const model = await startModelServer(({ prompt }) => prompt.toUpperCase());
  const suite = { cases: ["b", "a"], apps: [{ model: "m" }], recordings: "replies.jsonl" };
  const workspace = await suiteWorkspace(suite);
  expect((await workspace.runSuite("--replay")).stderr).toContain("--record first");

  await workspace.run(["run", SUITE, "--record"], { env: model.env });
  const recorded = workspace.read("replies.jsonl");
  await workspace.run(["run", SUITE, "--record", "--no-cache"], { env: model.env });
  expect(workspace.read("replies.jsonl")).toBe(recorded);
  expect(recorded).not.toMatch(/127\.0\.0\.1|sk-/);
  model.close();

  workspace.write(SUITE, { ...suite, cases: ["b", "a", "c"] });
  expect((await workspace.results("--replay")).map(({ output, error }) => output ?? error)).toEqual([
    "B",
    "A",
    expect.stringMatching(/replies\.jsonl has no reply.*--record/),
  ]);
});

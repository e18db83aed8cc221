import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { PYTHON_SDK } from "../../scripts/python.js";
import { Thumbwheel } from "../../sdk/typescript/index.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { createApp, describeBothSdks, treeOf } from "./support.ts";

let server;
let model;

beforeAll(async () => {
  model = await startModelServer(({ prompt }) => ({ "1 + 1": "2", "5 - 8": "-3" })[prompt] ?? "0");
  server = await (await createWorkspace()).serve();
});

describeBothSdks("evaluate", (language) => {
  const P = `/api/projects/${language}`;
  let seen;
  const rowsOf = async (...runs) =>
    (await server.api.get(`${P}/grid?runs=${runs.map(({ id }) => id)}`)).items;

  beforeAll(async () => {
    seen = (await (await createApp(language, server.url, model.env)).run("run_evaluations", language)).json;
  });

  test("counts a crash and an oversized answer as errors, and says what failed", () => {
    expect(seen.first).toMatchObject({
      ...{ version: 1, total: 5, passed: 1, failed: 1, errors: 2, unscored: 1, passRate: 0.25 },
      statuses: ["passed", "failed", "error", "error", "unscored"],
      url: `${server.url}/projects/${language}/grid?runs=${seen.first.id}`,
    });
    for (const part of [
      "tutor v1: 1 of 4 passed",
      "failed: 5 - 8 → 3 (exact gave",
      "no such sum",
      "8 MB",
      seen.first.url,
    ])
      expect(seen.first.complaint).toContain(part);
    expect(seen.second).toMatchObject({ version: 2, passed: 4, unscored: 1, complaint: null });
    expect(seen.unscored).toMatchObject({
      passRate: null,
      complaint: expect.stringContaining("nothing was scored"),
    });
    expect(seen.missing).toMatch(/no dataset "sum".*sums/);
    expect(seen.vast).toBe("too_large");
  });

  test("makes runs that the grid, comparisons, trends and reviews all work on", async () => {
    const { first, second } = seen;
    const [before, after] = (await rowsOf(first, second))[0].cells.map(({ results }) => results[0]);
    await server.api.post(`${P}/reviews`, { reviews: [{ logId: before.logId, verdict: "up" }] });

    expect(await server.api.get(`${P}/runs/${second.id}`)).toMatchObject({
      ...{ status: "finished", kind: "function", dataset: "sums", datasetVersion: 1, review: { up: 1 } },
      checkTotals: [{ name: "exact", passed: 4, skipped: 1 }],
    });
    expect((await server.api.get(`${P}/comparisons?base=${first.id}&runs=${second.id}`)).items).toMatchObject(
      [
        {
          shared: 5,
          fixed: 1,
          regressed: 0,
          warnings: expect.not.arrayContaining([expect.stringContaining("exact")]),
        },
      ],
    );
    const trend = await server.api.get(`${P}/trends/runs?dataset=sums&app=tutor`);
    expect(trend.points.map(({ passRate }) => passRate)).toEqual([0.25, 1]);
    expect(treeOf(await server.api.get(`${P}/logs/${before.logId}`))).toEqual([
      "tutor",
      "tutor > gpt-4o-mini",
    ]);
    expect((await server.api.get(`${P}/logs/${after.logId}`)).cost).toBeGreaterThan(0);
    // The app's own trace and model calls are part of the run, and not production traffic.
    expect((await server.api.get(`${P}/logs`)).items).toEqual([]);
  });

  test("keeps each scorer's verdict apart, with its own model calls", async () => {
    expect(seen.scored).toMatchObject({ total: 2, errors: 2 });
    const [cell] = (await rowsOf(seen.scored))[0].cells[0].results;
    expect(await server.api.get(`${P}/logs/${cell.logId}`)).toMatchObject({
      steps: [{ kind: "model" }],
      scores: [
        { name: "zero", value: 0, passed: false },
        { name: "judged", value: 0.5, passed: true, reason: "0", steps: [{ kind: "model" }] },
        { name: "broken", value: null, error: true, reason: expect.stringContaining("yes") },
      ],
    });
  });

  if (language !== "python") return;
  test("can be asserted on inside pytest", async () => {
    const app = await createApp(language, server.url);
    const tests = join(PYTHON_SDK, "tests/in_pytest.py");
    const { stdout } = await app.python("-m", "pytest", "-q", "-p", "no:cacheprovider", tests).finished;
    expect(stdout).toContain("1 failed, 1 passed");
    expect(stdout).toMatch(/AssertionError: task v2: 0 of 1 passed.*\n.*failed: a → a/);
  });
});

test("evaluate can be asserted on inside Vitest", async () => {
  const evaluation = await new Thumbwheel("vitest", { url: server.url }).evaluate({
    dataset: "letters",
    cases: [
      { input: "a", expected: "A" },
      { input: "b", expected: "C" },
    ],
    task: ({ input }) => input.toUpperCase(),
    scorers: { exact: ({ output, expected }) => output === expected },
  });
  evaluation.assertPassed({ minPassRate: 0.5 });
  expect(() => evaluation.assertPassed()).toThrow("failed: b → B");
});

test("a mistake in setting up is named", async () => {
  expect(() => new Thumbwheel({ project: "vitest" })).toThrow("Name the project first");
  const evaluation = await new Thumbwheel("vitest", { url: server.url }).evaluate({
    dataset: "chats",
    cases: [{ input: [{ role: "user", content: "Hello" }], checks: [{ judge: "Is polite." }] }],
    task: () => "Hi",
    judge: "any",
  });
  expect(() => evaluation.assertPassed()).toThrow(
    /error: Hello → Hi .*Start "thumbwheel serve" with OPENAI_API_KEY/,
  );
});

import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { numberedCases, SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

const equals = [{ equals: "{{ expected }}" }];

describeOnBothDatabases("totals", (database) => {
  test("a score of 0 counts, and no score does not", async () => {
    const cases = [
      { input: "a", said: "no", expected: "yes" },
      { input: "b", said: "yes", expected: "yes" },
      { input: "c", said: "yes" },
    ];
    const workspace = await suiteWorkspace(
      { cases, apps: [{ recorded: "said" }], checks: equals },
      { database },
    );
    const { status, json } = await workspace.runSuite();
    expect(status).toBe(1);
    expect(json.runs[0]).toMatchObject({
      total: 3,
      passed: 1,
      failed: 1,
      unscored: 1,
      passRate: 0.5,
      cost: null,
    });
    const results = await workspace.resultsOf(json.runs[0]);
    expect(results.map(({ status, scores }) => [status, scores.map(({ value }) => value)])).toEqual([
      ["failed", [0]],
      ["passed", [1]],
      ["unscored", []],
    ]);
  });

  test("errors stay in the total, and are no pass", async () => {
    const model = await startModelServer(({ prompt }) => (Number(prompt) <= 2 ? prompt : { status: 500 }));
    const suite = { cases: numberedCases(10), apps: [{ model: "m" }], checks: equals, retries: 0 };
    const workspace = await suiteWorkspace(suite, { database, env: model.env });
    expect((await workspace.run(["compare", "1", "2"])).stderr).toContain("The database is empty");
    expect(existsSync(workspace.path(".thumbwheel"))).toBe(false);
    const { status, stdout } = await workspace.run(["run", SUITE]);
    expect(status).toBe(1);
    expect(stdout).toContain("2 passed, 8 errors of 10");
    expect(stdout).toMatch(/20% +6–51/);
    expect(stdout).toContain("answered HTTP 500");
    expect(stdout).toMatch(/http:\/\/127\.0\.0\.1:4700\/projects\/default\/grid\?runs=\w+/);
  });

  test("after kill -9, a resumed run covers every case and pays twice only for calls in flight", async () => {
    const halfway = deferred();
    const model = await startModelServer(({ prompt, index }) => {
      if (index === 50) halfway.resolve();
      return { text: prompt, delay: 10 };
    });
    const suite = { cases: numberedCases(100), apps: [{ model: "m" }], checks: equals, concurrency: 4 };
    const workspace = await suiteWorkspace(suite, { database, env: model.env });
    const running = workspace.spawn(["run", SUITE, "--no-cache"]);
    await halfway.promise;
    await running.kill("SIGKILL");

    const { status, json } = await workspace.runSuite("--resume");
    expect(status).toBe(0);
    expect(json.runs).toMatchObject([{ number: 1, total: 100, passed: 100, status: "finished" }]);
    expect(model.requests.length).toBeLessThanOrEqual(104);
    const results = await workspace.resultsOf(json.runs[0]);
    expect(results.map(({ output }) => output)).toEqual(numberedCases(100).map(({ input }) => input));

    const again = await workspace.runSuite("--resume");
    expect([again.status, again.json.error.message]).toEqual([
      2,
      expect.stringContaining("no unfinished run"),
    ]);
    // The resumed run remembered --no-cache, so it left no reply behind.
    expect((await workspace.runSuite("--concurrency", "50")).json.runs).toMatchObject([{ cached: 0 }]);
  });

  test("repeats of a case are not taken as independent", async () => {
    const cases = numberedCases(10).map((item, index) => ({ ...item, said: index < 5 ? item.input : "no" }));
    const workspace = await suiteWorkspace(
      { cases, apps: [{ recorded: "said" }], checks: equals },
      { database },
    );
    const [run] = (await workspace.runSuite("--repeats", "4")).json.runs;
    expect(run).toMatchObject({ total: 40, passed: 20, passRate: 0.5 });
    // Wilson's interval for 5 of 10, not for 20 of 40.
    expect(run.interval[0]).toBeCloseTo(0.2366, 4);
  });
});

test("Ctrl-C keeps what has arrived, and a changed app cannot resume the run", async () => {
  const stuck = deferred();
  const model = await startModelServer(({ prompt }) => {
    if (prompt === "4") stuck.resolve();
    return { text: prompt, delay: prompt === "4" ? 600_000 : 0 };
  });
  const suite = { cases: numberedCases(6), apps: [{ model: "m" }], checks: equals, concurrency: 1 };
  const workspace = await suiteWorkspace(suite, { env: model.env });
  const running = workspace.spawn(["run", SUITE, "--json"]);
  await stuck.promise;
  const stopped = await running.kill("SIGINT");
  expect(stopped.status).toBe(130);
  expect(stopped.stderr).toContain("--resume");
  expect(stopped.json).toMatchObject({
    ok: false,
    runs: [{ status: "stopped", passed: 3, errors: 0, remaining: 3 }],
  });

  model.handler = ({ prompt }) => prompt;
  workspace.write(SUITE, { ...suite, apps: [{ model: "m", temperature: 1 }] });
  expect((await workspace.runSuite("--resume")).stderr).toContain('The app "m" has changed');
  workspace.write(SUITE, suite);
  const elsewhere = await workspace.runSuite("--resume", "--base-url", model.url);
  expect([elsewhere.status, elsewhere.stderr]).toEqual([
    2,
    expect.stringContaining("--base-url has changed"),
  ]);
  expect((await workspace.runSuite("--resume")).json).toMatchObject({ ok: true, runs: [{ passed: 6 }] });
});

test.each([
  ["a gate that is just met", { checks: equals, gate: { min_pass_rate: 0.5 } }, 0, "The gate holds"],
  ["a gate that is missed", { checks: equals, gate: { min_pass_rate: 0.51 } }, 1, "min_pass_rate is 0.51"],
  ["no checks", {}, 0, "2 answers await review"],
  ["checks that score nothing", { checks: [{ equals: "{{ blank }}" }] }, 1, "scored nothing"],
])("the exit status with %s", async (_, settings, expected, words) => {
  const cases = ["yes", "no"].map((said) => ({ input: said, said, expected: "yes", blank: "" }));
  const workspace = await suiteWorkspace({ cases, apps: [{ recorded: "said" }], ...settings });
  const { status, stdout } = await workspace.run(["run", SUITE]);
  expect(status).toBe(expected);
  expect(stdout).toContain(words);
});

describeWithReferenceData("GSM8K's published solutions", () => {
  test("give the published counts", async () => {
    const models = ["6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification"];
    const workspace = await suiteWorkspace({
      cases: referencePath("gsm8k", "example_model_solutions.jsonl"),
      apps: models.map((name) => ({ name, recorded: `${name}.solution` })),
      checks: [{ number: "{{ expected }}" }],
    });
    const { runs } = (await workspace.runSuite()).json;
    expect(runs.map(({ passed, total }) => [passed, total])).toEqual(
      [286, 515, 458, 742].map((count) => [count, 1319]),
    );
  });
});

function deferred() {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { numberedCases, SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

describeOnBothDatabases("a run's figures", (database) => {
  test("count each check, flaky cases and the judges' cost", async () => {
    const asked = {};
    const model = await startModelServer(({ body, prompt }) => {
      if (body.model === "judge") return JSON.stringify({ reason: "It is polite.", verdict: "pass" });
      asked[prompt] = (asked[prompt] ?? 0) + 1;
      if (prompt === "4") return { status: 500 };
      return prompt === "3" && asked[prompt] === 1 ? "wrong" : prompt;
    });
    const [first, ...others] = numberedCases(4);
    const suite = {
      cases: [{ ...first, checks: [{ contains: "1" }, { not_contains: "x" }] }, ...others],
      apps: [{ model: "app" }],
      checks: [{ equals: "{{ expected }}" }, { name: "polite", judge: "Is polite.", informational: true }],
      judge: { model: "judge" },
      prices: { app: { input: 1000, output: 0 }, judge: { input: 100, output: 0 } },
      repeats: 2,
      retries: 0,
    };
    const workspace = await suiteWorkspace(suite, { database, env: model.env });
    const { stdout } = await workspace.run(["run", SUITE]);
    const { api } = await workspace.serve();
    const run = await api.get("/api/projects/default/runs/1");
    expect(run).toMatchObject({
      flaky: 1,
      reliability: [
        { k: 1, all: 0.625, any: 0.625 },
        { k: 2, all: 0.5, any: 0.75 },
      ],
      cost: expect.closeTo(0.06, 9),
      judgeCost: expect.closeTo(0.006, 9),
      judgeTokens: 90,
      checkTotals: [
        { name: "equals", passed: 5, failed: 1, errors: 2, skipped: 0, passRate: 0.625, mean: 5 / 6 },
        { name: "polite", informational: true, passed: 6, errors: 2 },
        { name: "case checks", ofCase: true, passed: 2, failed: 0, errors: 2, skipped: 4 },
      ],
    });
    expect(run.checkTotals[0].interval).toEqual(run.interval);
    expect(stdout).toContain("5 passed");
  });
});

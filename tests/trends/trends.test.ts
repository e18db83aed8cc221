import { expect, test } from "vitest";
import { meanInterval } from "../../shared/statistics/mean.ts";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/default";
const SERIES = "dataset=letters&app=tutor";

/** The system prompt lists the cases that the model gets right, and a capital makes it fail with an error. */
function reply({ body, prompt }) {
  const known = body.messages[0].content;
  if (known.includes(prompt.toUpperCase())) return { status: 400, error: { message: "Down." } };
  return known.includes(prompt) ? "right" : "wrong";
}

function suiteOf(known, letters, checks = [{ equals: "right" }]) {
  return {
    name: "letters",
    cases: [...letters].map((id) => ({ id, input: id })),
    apps: [{ name: "tutor", model: "small", system_prompt: known }],
    checks,
    prices: { small: { input: 1000, output: 2000 } },
  };
}

async function serveAfter(database, [first, ...suites]) {
  const model = await startModelServer(reply);
  const workspace = await suiteWorkspace(first, { database, env: model.env });
  await workspace.runSuite();
  for (const suite of suites) {
    workspace.write(SUITE, suite);
    await workspace.runSuite();
  }
  return (await workspace.serve()).api;
}

describeOnBothDatabases("a trend", (database) => {
  test("marks what changed, and a growing dataset does not lower the rate on common cases", async () => {
    const stricter = [{ equals: "right" }, { not_contains: "sorry" }];
    const api = await serveAfter(database, [
      suiteOf("abe", "abcde"),
      suiteOf("acE", "abcde"),
      suiteOf("acE", "abcdexyz", stricter),
    ]);

    expect((await api.get(`${P}/trends`)).items).toMatchObject([
      { dataset: "letters", app: "tutor", tags: [], runs: 3, versions: 2 },
    ]);
    const trend = await api.get(`${P}/trends/runs?${SERIES}`);
    expect(trend).toMatchObject({ by: "checks", earlier: 0, commonCases: 5 });
    expect(trend.points).toMatchObject([
      { version: 1, passRate: 3 / 5, base: null, datasetChange: null, checkChanges: [] },
      { version: 2, passRate: 2 / 5, errors: 1, base: { number: 1 }, datasetChange: null },
      {
        version: 2,
        passRate: 2 / 8,
        base: { number: 1 },
        datasetChange: "Dataset v2: 3 added",
        checkChanges: [{ name: "not_contains", change: "added" }],
      },
    ]);
    expect(trend.points[0].cost.mean).toBeCloseTo(0.02);

    const common = await api.get(`${P}/trends/runs?${SERIES}&cases=common`);
    expect(common.points.map(({ passRate }) => passRate)).toEqual([3 / 5, 2 / 5, 2 / 5]);
    expect(common.points[2].checks).toMatchObject([
      { name: "equals", passed: 2, failed: 2, errors: 1, skipped: 0 },
      { name: "not_contains", passed: 4, errors: 1 },
    ]);
    expect(await api.get(`${P}/trends/runs?${SERIES}&last=1`)).toMatchObject({
      earlier: 2,
      commonCases: 8,
      points: [{ number: 3, base: { number: 1 } }],
    });

    const first = await api.get(`${P}/trends/cases?${SERIES}&limit=3`);
    const rest = await api.get(`${P}/trends/cases?${SERIES}&cursor=${first.nextCursor}`);
    const drawn = ({ cells }) =>
      cells.map((cell) => (!cell ? " " : cell.errors ? "!" : cell.passed)).join("");
    expect([...first.items, ...rest.items].map((item) => [item.input, item.course, drawn(item)])).toEqual([
      ["b", "broken", "100"],
      ["c", "fixed", "011"],
      ["d", "failing", "000"],
      ["x", "failing", "  0"],
      ["y", "failing", "  0"],
      ["z", "failing", "  0"],
      ["a", "passing", "111"],
      ["e", "passing", "1!!"],
    ]);
    expect(first.counts).toEqual({ broken: 1, flaky: 0, fixed: 1, failing: 4, passing: 2, unscored: 0 });
    expect((await api.get(`${P}/trends/cases?${SERIES}&course=fixed`)).items).toMatchObject([
      { caseId: "c" },
    ]);
    expect((await api.request("GET", `${P}/trends/runs?dataset=letters&app=other`)).status).toBe(404);
  });

  test("goes by reviewers' verdicts where the suite has no checks", async () => {
    const api = await serveAfter(database, [suiteOf("a", "abc", []), suiteOf("ab", "abc", [])]);
    const { items } = await api.get(`${P}/grid?runs=1,2`);
    const reviews = items
      .slice(0, 2)
      .flatMap(({ cells }) => cells.flatMap(({ results }) => results))
      .map(({ logId, output }) => ({ logId, verdict: output === "right" ? "up" : "down" }));
    await api.post(`${P}/reviews`, { reviews });

    expect(await api.get(`${P}/trends/runs?${SERIES}`)).toMatchObject({
      by: "reviews",
      points: [
        { passRate: null, approvalRate: 0.5 },
        { passRate: null, approvalRate: 1 },
      ],
    });
    const map = await api.get(`${P}/trends/cases?${SERIES}&by=reviews`);
    expect(map.items.map(({ caseId, course }) => `${caseId} ${course}`)).toEqual([
      "b fixed",
      "a passing",
      "c unscored",
    ]);
  });
});

test("a mean's interval is Student's, and never negative", () => {
  // 1 to 5: a standard error of 0.7071, and t = 2.7764 at 4 degrees of freedom.
  expect(meanInterval(5, 3, 11)).toEqual([expect.closeTo(1.0368, 3), expect.closeTo(4.9632, 3)]);
  expect(meanInterval(2, 5, 50)[0]).toBe(0);
  expect(meanInterval(1, 3, 9)).toBeNull();
});

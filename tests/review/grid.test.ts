import { expect, test } from "vitest";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/default";
const suiteOf = (cases) => ({ cases, apps: [{ recorded: "said" }], checks: [{ equals: "{{ expected }}" }] });
const row = (id, input, said, expected = "ok") => ({ id, input, said, expected });

describeOnBothDatabases("the grid", (database) => {
  test("lines runs up by case, with filters, search and pages that agree with the counts", async () => {
    const long = `${"word ".repeat(400)}needle`;
    const before = [
      row("same", "Müller", "ok"),
      row("fixed", "東京", "no"),
      row("gone", '50% "off"', "ok"),
      row("long", "input", long),
    ];
    const workspace = await suiteWorkspace(suiteOf(before), { database });
    await workspace.runSuite();
    workspace.write(SUITE, suiteOf([row("new", "fresh"), row("fixed", "東京", "ok"), before[0], before[3]]));
    await workspace.runSuite();
    const { api } = await workspace.serve();

    const { items } = await api.get(`${P}/grid?runs=1,2`);
    const byId = Object.fromEntries(items.map((item) => [item.caseId, item]));
    expect(items.map(({ caseId }) => caseId).filter((id) => id !== "gone")).toEqual([
      "new",
      "fixed",
      "same",
      "long",
    ]);
    expect(byId.new.cells.map(({ state }) => state)).toEqual(["absent", "same"]);
    expect(byId.gone.cells.map(({ state }) => state)).toEqual(["same", "absent"]);
    expect(byId.fixed.cells.map(({ results }) => results[0].status)).toEqual(["failed", "passed"]);
    expect(byId.long.cells[0].results[0]).toMatchObject({
      truncated: true,
      output: expect.not.stringContaining("needle"),
    });
    await api.post(`${P}/reviews`, {
      reviews: [{ logId: byId.same.cells[0].results[0].logId, verdict: "up" }],
    });

    async function idsOf(query) {
      const ids = [];
      for (let cursor = ""; cursor !== null; ) {
        const page = await api.get(
          `${P}/grid?${new URLSearchParams({ runs: "1,2", limit: "2", cursor, ...query })}`,
        );
        ids.push(...page.items.map(({ caseId }) => caseId));
        cursor = page.nextCursor;
      }
      return ids.sort();
    }
    const kept = {
      all: ["fixed", "gone", "long", "new", "same"],
      passed: ["gone", "same"],
      failed: ["fixed", "long"],
      errors: ["new"],
      regressed: [],
      fixed: ["fixed"],
      changed: ["fixed"],
      flaky: [],
      unreviewed: ["fixed", "gone", "long"],
      approved: ["same"],
      rejected: [],
    };
    const counts = await api.get(`${P}/grid/counts?runs=1,2`);
    for (const [filter, ids] of Object.entries(kept)) {
      expect([filter, await idsOf({ filter }), counts[filter]]).toEqual([filter, ids, ids.length]);
    }
    expect(await idsOf({ filter: "regressed", compare: "2,1" })).toEqual(["fixed"]);
    expect(await idsOf({ filter: "fixed", by: "reviews" })).toEqual([]);
    for (const [q, id] of [
      ["MÜLLER", "same"],
      ["東", "fixed"],
      ['% "', "gone"],
      ["needle", "long"],
      ["input", "long"],
    ]) {
      expect(await idsOf({ q })).toEqual([id]);
    }
    expect(await api.get(`${P}/grid/counts?runs=1,2&q=needle`)).toMatchObject({
      all: 1,
      failed: 1,
      passed: 0,
    });
    expect(await api.get(`${P}/runs/1/case?id=fixed`)).toMatchObject({ columns: { said: "no" } });
  });
});

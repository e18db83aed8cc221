import { expect, test } from "vitest";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { botSuite, botWorkspace, rulesOf, saying, yesCases } from "./support.ts";

const staged = {
  cases: yesCases(20, (index) => ({
    tags: index < 10 ? ["Smoke"] : [],
    checks: index === 0 ? [{ name: "own", equals: "yes", tags: ["release"] }] : [],
  })),
  checks: [
    { contains: "ye", tags: ["release"] },
    { contains: "y", tags: ["commit", "smoke"] },
    { name: "short", max_length: 5 },
  ],
};
/** Only the release checks catch this. */
const SLOPPY = saying("y", 0, 8);

describeOnBothDatabases("--tag", (database) => {
  test("selects cases and checks, and what it leaves out is neither fixed nor removed", async () => {
    const workspace = await botWorkspace(staged, { database });
    const stage = async (...flags) => (await workspace.answering(SLOPPY, ...flags)).json.runs[0];
    const names = (run) => run.checkTotals.map(({ name }) => name);

    const full = await stage();
    const commit = await stage("--tag", "commit");
    const smoke = await stage("--tag", "SMOKE", "--baseline", full.id);

    expect([full.total, full.failed, names(full)]).toEqual([
      20,
      8,
      ["contains", "contains 2", "short", "case checks"],
    ]);
    expect([commit.total, commit.failed, names(commit)]).toEqual([20, 0, ["contains 2", "short"]]);
    expect(smoke).toMatchObject({
      total: 10,
      passed: 10,
      tags: ["smoke"],
      gate: { passed: true, broken: [] },
    });
    const unchanged = { shared: 10, compared: 10, removed: 0, fixed: 0, verdict: "inconclusive" };
    const warnings = [expect.stringContaining("the new run with the tag smoke")];
    expect(smoke.comparison).toMatchObject({ ...unchanged, warnings });
    const compared = await workspace.run(["compare", full.id, smoke.id, "--json"]);
    expect(compared.json).toMatchObject({ ...unchanged, warnings });

    const broken = (await workspace.answering({ ...SLOPPY, c1: "no" }, "--tag", "smoke")).json.runs[0];
    const { api } = await workspace.serve();
    const counts = await api.get(`/api/projects/default/grid/counts?runs=${full.id},${broken.id}`);
    expect(counts).toMatchObject({ fixed: 0, regressed: 1 });
  });
});

test("a stage needs no key for a judge that it leaves out, and its rules fall back to allowing no failure", async () => {
  const suite = {
    cases: staged.cases,
    checks: [{ judge: "Is kind.", model: "gpt-4o", tags: ["release"] }, { equals: "{{ expected }}" }],
    gate: { min_check_pass_rate: { judge: 0.5 }, required_cases: ["c15"] },
  };
  const files = { "untagged.eval.yaml": botSuite({}) };
  const workspace = await botWorkspace(suite, { files });

  const { status, json, stderr } = await workspace.answering({ c3: "no" }, ".", "--tag", "smoke");
  expect([status, json.runs.map(rulesOf)]).toEqual([1, [["failed"]]]);
  expect(stderr).toContain("Skipped untagged.eval.yaml");

  const slip = await workspace.answering({}, "--tag", "smoke", "--tag", "relase");
  expect([slip.status, slip.json.error.message]).toEqual([
    2,
    expect.stringContaining('Did you mean "release"?'),
  ]);
});

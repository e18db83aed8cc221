import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { numberedCases, SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { botSuite, botWorkspace, rulesOf, saying, yesCases } from "./support.ts";

describeOnBothDatabases("a label as the baseline", (database) => {
  test("fails a worse run however often it is tried, until the label is set again", async () => {
    const workspace = await botWorkspace({ gate: { baseline: "production" } }, { database });
    const missing = await workspace.answering({});
    expect([missing.status, missing.stderr]).toEqual([
      2,
      expect.stringContaining("label set bot@VERSION production"),
    ]);
    await workspace.answering({}, "--no-baseline");
    expect((await workspace.run(["label", "set", "bot@1", "production"])).stdout).toContain(
      "points at bot v1",
    );

    // The code behind the version has changed, so these are runs of v1 too.
    await workspace.answering(saying("no", 0, 6));
    const again = await workspace.runWith(saying("no", 0, 6), [SUITE]);
    expect(again.status).toBe(1);
    expect(again.stdout.split("\n")[2]).toMatch(
      /^bot v1, run 3 against run 1 \(production\): worse, −30 points/,
    );
    expect(again.stdout).toContain("baseline: it is worse than the baseline");

    const { api } = await workspace.serve();
    const path = "/api/projects/default/apps/bot/labels";
    await api.put(`${path}/production`, { version: 1 });
    expect((await workspace.answering(saying("no", 0, 6))).status).toBe(0);

    await api.put(`${path}/staging`, { version: 1 });
    await api.delete(`${path}/production`);
    expect((await api.get("/api/projects/default/labels")).items).toEqual([
      { app: "bot", label: "staging", version: 1, movedAt: expect.any(String) },
    ]);
    const refusals = await Promise.all([
      api.request("PUT", `${path}/staging`, { version: 2 }),
      api.request("PUT", `${path}/12`, { version: 1 }),
      api.request("DELETE", `${path}/production`),
    ]);
    expect(refusals.map(({ status }) => status)).toEqual([404, 400, 404]);
  });
});

test("a committed file is the baseline for a job with an empty database", async () => {
  const files = { "other.eval.yaml": botSuite({ cases: yesCases(2) }) };
  const workspace = await botWorkspace({ gate: { baseline: "ci/baseline.json" } }, { files });
  let jobs = 0;
  const job = (answers, ...flags) =>
    workspace.runWith(answers, [SUITE, "--json", ...flags], { THUMBWHEEL_DB: `job-${jobs++}.db` });
  const known = { c18: "no", c19: "crash" };

  expect((await job(known)).stderr).toContain("--save-baseline ci/baseline.json");
  expect((await job(known, "--save-baseline")).status).toBe(0);
  await workspace.runWith({}, ["other.eval.yaml", "--save-baseline", "ci/baseline.json"]);
  const saved = workspace.read("ci/baseline.json");
  expect(JSON.parse(saved).runs.map(({ dataset }) => dataset)).toEqual(["other", "suite"]);
  expect(saved).not.toContain("Question");

  const [same, five, six, crashing] = await Promise.all([
    job(known, "--save-baseline"),
    job({ ...known, ...saying("no", 0, 5) }),
    job({ ...known, ...saying("no", 0, 6) }),
    job({ ...known, c0: "crash" }),
  ]);
  expect([same.status, five.status, six.status, crashing.status]).toEqual([0, 0, 1, 1]);
  expect(workspace.read("ci/baseline.json")).toBe(saved);
  expect(five.json.runs[0].comparison).toMatchObject({ verdict: "inconclusive", regressed: 5, compared: 19 });
  expect(six.json.runs[0].comparison).toMatchObject({
    verdict: "worse",
    against: { file: "ci/baseline.json" },
  });
  expect(crashing.json.runs[0].gate.broken).toMatchObject([{ rule: "baseline", caseIds: ["c0", "c19"] }]);

  workspace.write("ci/baseline.json", saved.replaceAll('"id":"c', '"id":"gone'));
  expect((await job({})).json.runs[0].gate.broken[0].message).toContain("no case was scored by a check both");
  workspace.write("ci/baseline.json", `<<<<<<< HEAD\n${saved}`);
  expect(await job({})).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("If a merge has spoilt it"),
  });
});

test("re-runs bypass the cache, confirm a real regression, and clear a flake", async () => {
  const asked = {};
  const model = await startModelServer(({ prompt, body }) => {
    if (body.model === "old") return prompt;
    asked[prompt] = (asked[prompt] ?? 0) + 1;
    return (prompt === "1" && body.model === "broken") || (prompt === "2" && asked[prompt] === 1)
      ? "0"
      : prompt;
  });
  const suite = {
    cases: numberedCases(8),
    apps: [{ name: "bot", model: "old" }],
    checks: [{ equals: "{{ expected }}" }],
  };
  const workspace = await suiteWorkspace(suite, { env: model.env });
  await workspace.runSuite();
  const confirming = (name) => workspace.runSuite("--model", name, "--baseline", "1", "--confirm", "2");

  const flaky = await confirming("flaky");
  expect([flaky.status, flaky.json.runs[0].comparison.confirmation.cleared.length]).toEqual([0, 1]);
  expect(flaky.json.runs[0]).toMatchObject({ total: 8, failed: 1 });
  expect([asked[1], asked[2]]).toEqual([1, 2]);

  const broken = await confirming("broken");
  expect([broken.status, rulesOf(broken.json.runs[0])]).toEqual([1, ["confirm"]]);
  expect(broken.json.runs[0].comparison.verdict).toBe("inconclusive");
  expect(broken.json.runs[0].gate.broken[0].message).toBe('1 regression held in 2 fresh re-runs ("1")');
  expect(asked[1]).toBe(1 + 3);
});

test("several runs against one baseline take Holm's correction", async () => {
  const cases = yesCases(20, (index) => ({
    old: "yes",
    a: index < 6 ? "no" : "yes",
    b: index < 1 ? "no" : "yes",
  }));
  const workspace = await botWorkspace({ cases, apps: ["old", "a", "b"].map((recorded) => ({ recorded })) });
  const { runs } = (await workspace.runSuite()).json;
  // With no baseline, each meets the one before it, as the grid's last two do.
  expect(runs.map(({ comparison }) => comparison?.against.run)).toEqual([undefined, runs[0].id, runs[1].id]);

  const alone = await workspace.runSuite("--app", "a", "--baseline", "1");
  const both = await workspace.runSuite("--app", "a", "--app", "b", "--baseline", "1");

  expect([alone.status, both.status]).toEqual([1, 0]);
  expect(alone.json.runs[0].comparison.pValue).toBeCloseTo(0.03125);
  expect(both.json.runs[0].comparison.pValue).toBeCloseTo(0.0625);
  // One flip gives the formula 14 points, but the exact test needs six.
  expect(both.json.runs[1].comparison.detectable).toBe(6 / 20);
});

describeWithReferenceData("tau-bench's airline trials, replayed by a module", () => {
  test("give the published pass^k, and no trial is worse than another", async () => {
    const replay = (trial) => `
      import { readFileSync } from "node:fs";
      const rows = JSON.parse(readFileSync(${JSON.stringify(referencePath("tau-bench-airline", "gpt-4o-airline.json"))}));
      export default ({ id }, { repeat }) => rows.find((row) => row.task_id === Number(id) && row.trial === ${trial}).reward;`;
    const trials = [0, 1, 2, 3];
    const suite = {
      cases: Array.from({ length: 50 }, (_, task) => ({ id: `${task}`, input: `Task ${task}` })),
      apps: [
        { name: "agent", module: "./all.mjs" },
        ...trials.map((trial) => ({ module: `./${trial}.mjs` })),
      ],
      checks: [{ number: 1 }],
    };
    const files = Object.fromEntries(trials.map((trial) => [`${trial}.mjs`, replay(trial)]));
    const workspace = await suiteWorkspace(suite, { files: { ...files, "all.mjs": replay("repeat") } });

    const { stdout } = await workspace.run(["run", SUITE, "--app", "agent", "--repeats", "4"]);
    expect(stdout).toContain("pass^1 0.420, pass^2 0.273, pass^3 0.220, pass^4 0.200. 26 cases are flaky.");

    const everyTrial = trials.flatMap((trial) => ["--app", `${trial}`]);
    const { runs } = (await workspace.runSuite(...everyTrial)).json;
    expect(runs.map(({ passed }) => passed)).toEqual([21, 22, 20, 21]);
    const gates = await Promise.all(
      runs.map(({ id }) => workspace.runSuite(...everyTrial, "--baseline", id)),
    );
    expect(gates.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
    const regressed = gates.map(({ json }) => json.runs.map(({ comparison }) => comparison.regressed));
    expect(regressed).toEqual([
      [0, 9, 9, 7],
      [10, 0, 7, 6],
      [8, 5, 0, 7],
      [7, 5, 8, 0],
    ]);
  });
});

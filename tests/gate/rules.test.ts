import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { numberedCases, SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { botSuite, botWorkspace, rulesOf, yesCases } from "./support.ts";

/** Of 10 cases, c0 and c1 are wrong and c2 crashes. c0 to c3 have the tag Safety, and c9 the tag easy. */
const ANSWERS = { c0: "no", c1: "no", c2: "crash" };
const cases = yesCases(10, (index) => ({ tags: index < 4 ? ["Safety"] : index === 9 ? ["easy"] : [] }));
const checks = [{ equals: "{{ expected }}" }, { name: "short", max_length: 5 }];

/** Each is a suite of its own, with the rules that it must break. */
const GATES = {
  none: [undefined, ["failed", "errors"]],
  "rate met": [{ min_pass_rate: 0.7 }, []],
  "rate missed": [{ min_pass_rate: 0.71 }, ["min_pass_rate"]],
  "check met": [{ min_check_pass_rate: { short: 0.9 } }, []],
  "check missed": [{ min_check_pass_rate: { short: 0.91, equals: 0.7 } }, ["min_check_pass_rate"]],
  "tag met": [{ min_tag_pass_rate: { safety: 0.25, easy: 1 } }, []],
  "tag missed": [{ min_tag_pass_rate: { safety: 0.26 } }, ["min_tag_pass_rate"]],
  "required met": [{ required_cases: ["c3", "c9"] }, []],
  "required missed": [{ required_cases: ["c1", "c2", "c3"] }, ["required_cases"]],
  "errors met": [{ min_pass_rate: 0.5, max_errors: 1 }, []],
  "errors missed": [{ min_pass_rate: 0.5, max_errors: 0 }, ["max_errors"]],
  "a cap alone": [{ max_errors: 1, max_cost: 5 }, ["failed"]],
};

describeOnBothDatabases("a gate", (database) => {
  test("names each rule that fails, for every suite in a folder", async () => {
    const apps = [{ name: "bot", module: "../bot.mjs" }];
    const suites = Object.entries(GATES).map(([name, [gate]]) => [
      `evals/${name}.eval.yaml`,
      botSuite({ apps, cases, checks, gate }),
    ]);
    const files = { ...Object.fromEntries(suites), "evals/cases.yaml": "not: a suite" };
    const workspace = await botWorkspace({}, { database, files });

    const { status, json } = await workspace.runWith(ANSWERS, ["evals", "evals/none.eval.yaml", "--json"]);

    const runs = Object.fromEntries(json.runs.map((run) => [run.dataset, run]));
    expect([status, json.ok, json.runs.length]).toEqual([1, false, suites.length]);
    for (const [name, [, rules]] of Object.entries(GATES)) {
      expect(rulesOf(runs[name]), name).toEqual(rules);
      expect(json.suites.find((suite) => suite.name === name).ok, name).toBe(rules.length === 0);
    }
    expect(runs["required missed"].gate.broken[0].caseIds).toEqual(["c1", "c2"]);
    expect(runs["check missed"].gate.broken[0]).toMatchObject({
      subject: "short",
      message: expect.stringContaining("9 of 10"),
    });
  });

  test("fails when an answer that a reviewer rejected comes back, though the checks pass it", async () => {
    const suite = { cases: yesCases(3), checks: [{ contains: "yes" }], gate: { max_rejected: 0 } };
    const workspace = await botWorkspace(suite, { database });
    const first = await workspace.answering({ c1: "yes, idiot" });
    const [, { logId }] = await workspace.resultsOf(first.json.runs[0]);
    const { api } = await workspace.serve();
    await api.post("/api/projects/default/reviews", { reviews: [{ logId, verdict: "down" }] });

    const fixed = await workspace.answering({ c1: "yes, friend" });
    const back = await workspace.runWith({ c1: "yes, idiot" }, [SUITE, "--markdown", "report.md"]);

    expect([first.status, fixed.status, back.status]).toEqual([0, 0, 1]);
    expect(back.stdout).toContain("max_rejected: 1 answer that a reviewer rejected came back (c1)");
    expect(workspace.read("report.md")).toMatch(/Rejected: `c1`[^#]*yes, idiot/);
  });

  test("stops at its cost cap, judges included, and goes on only when the cap is raised", async () => {
    const model = await startModelServer(({ body }) =>
      body.model === "critic" ? '{"reason": "Fine.", "verdict": "pass"}' : "yes",
    );
    // Each call is 10 tokens in, so an answer and its verdict cost 10 cents each.
    const price = { input: 10_000, output: 0 };
    const suite = (cap) => ({
      ...{ cases: numberedCases(10), apps: [{ model: "writer" }], concurrency: 1 },
      ...{ checks: [{ judge: "Agrees." }], judge: { model: "critic" } },
      ...{ prices: { writer: price, critic: price }, gate: { max_cost: cap } },
    });
    const workspace = await suiteWorkspace(suite(0.5), { database, env: model.env });

    const stopped = await workspace.runSuite();
    expect([stopped.status, rulesOf(stopped.json.runs[0])]).toEqual([1, ["max_cost"]]);
    expect(stopped.json.runs[0]).toMatchObject({ status: "stopped", passed: 3, remaining: 7 });
    expect((await workspace.runSuite("--resume")).status).toBe(1);
    expect(model.requests).toHaveLength(6);

    workspace.write(SUITE, suite(2));
    const { status, stdout } = await workspace.run(["run", SUITE, "--resume"]);
    expect([status, model.requests.length]).toEqual([0, 20]);
    expect(stdout).toMatch(/Cost +Judges.*\n.*\$1\.00 +\$1\.00/);
    expect(stdout).toContain('The judge "judge" is not measured against reviewers.');
  });
});

test("a cost cap fails on a model whose price is unknown", async () => {
  const model = await startModelServer();
  const suite = { cases: numberedCases(5), apps: [{ model: "own" }], concurrency: 1, gate: { max_cost: 9 } };
  const { status, json } = await (await suiteWorkspace(suite, { env: model.env })).runSuite();
  expect([status, model.requests.length]).toEqual([1, 1]);
  expect(json.runs[0].gate.broken[0].message).toMatch(/"own" has an unknown cost.*"prices"/);
});

test("cases' own checks that score nothing fail, and informational ones leave a suite for review", async () => {
  const own = yesCases(2, () => ({ note: "", checks: [{ contains: "{{ note }}" }] }));
  const files = { "watching.eval.yaml": botSuite({ checks: [{ equals: "no", informational: true }] }) };
  const workspace = await botWorkspace({ cases: own, checks: [] }, { files });
  const { status, json } = await workspace.answering({}, "watching.eval.yaml");
  expect([status, json.runs.map(rulesOf)]).toEqual([1, [["unscored"], []]]);
});

test("a rule that names nothing is refused with its line, and the other suites still run", async () => {
  const slips = {
    check: { min_check_pass_rate: { shrot: 1 } },
    id: { required_cases: ["c99"] },
    tag: { min_tag_pass_rate: { safty: 1 } },
    unconfirmable: { confirm: 2 },
  };
  const suites = Object.entries(slips).map(([name, gate]) => [
    `${name}.eval.yaml`,
    botSuite({ cases, checks, gate }),
  ]);
  for (const [name, only] of Object.entries({ "only-tag": { tags: "saftey" }, "only-id": { ids: ["c98"] } }))
    suites.push([`${name}.eval.yaml`, botSuite({ cases, checks: [...checks, { refusal: true, only }] })]);
  const workspace = await botWorkspace({}, { files: Object.fromEntries(suites) });

  const { status, stdout, stderr } = await workspace.runWith({}, ["."]);

  expect(status).toBe(2);
  expect(stderr).toMatch(/check\.eval\.yaml line \d+: .*no check "shrot"\. Did you mean "short"/);
  expect(stderr).toContain('no case has the id "c99"');
  expect(stderr).toContain('no case has the tag "safty". Did you mean "Safety"');
  expect(stderr).toContain("no baseline to confirm");
  expect(stderr).toMatch(/only\.tags: no case has the tag "saftey"\. Did you mean "Safety"/);
  expect(stderr).toContain('only.ids: no case has the id "c98"');
  expect(stdout).toMatch(/6 of 7 suites fail\..*✓ suite\.eval\.yaml/s);
  expect(await workspace.query("select name from datasets")).toEqual([{ name: "suite" }]);
});

test("a check in another tool's words is given its key", async () => {
  const foreign = [
    { type: "contains", value: "a" },
    { "llm-rubric": "Is kind." },
    { toxicity: false },
    "is_json",
  ];
  const workspace = await botWorkspace({ checks: foreign });
  const { stderr } = await workspace.runWith({}, ["."]);
  expect(stderr).toMatch(/kind as the key.*mean "judge".*mean "non_toxic".*as in "is_json: …"/s);
});

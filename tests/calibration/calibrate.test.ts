import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { answerIn, casesOf, P, review, toneWorkspace, verdict } from "./support.ts";

const near = (value) => expect.closeTo(value, 4);
const apps = [{ recorded: "reply" }];

describeOnBothDatabases("calibration", (database) => {
  test("gives the matrix and the corrected rate, without examples, disputes or errors", async () => {
    const model = await startModelServer(({ prompt }) =>
      answerIn(prompt).startsWith("mute")
        ? "Hmm."
        : verdict(/^(tp|fp|yes|shown|split)/.test(answerIn(prompt))),
    );
    const cases = casesOf({ tp: 46, fn: 4, fp: 6, tn: 44, yes: 400, no: 100, shown: 1, split: 1, mute: 3 });
    const examples = [{ input: "Question 0", output: " shown 0\n", verdict: "pass" }];
    const checks = [{ name: "tone", judge: "Is polite.", examples }, { max_length: 100 }];
    const workspace = await suiteWorkspace(
      { cases, apps, checks, judge: { model: "any" } },
      { database, env: model.env },
    );
    const results = await workspace.results();
    const { api } = await workspace.serve();
    const measurements = async () =>
      (await api.get(`${P}/runs/1`)).checkTotals.map((total) => total.measurement);
    expect(await measurements()).toMatchObject([{ measured: false, reviews: 0, tpr: null }, null]);

    await review(api, results, ({ caseId }) => {
      if (/^(tp|fn|shown|split|mute-0)/.test(caseId)) return { verdict: "up", picked: "audit" };
      return (
        /^(fp|tn)/.test(caseId) && {
          verdict: "down",
          comment: "Rude.",
          picked: caseId.startsWith("fp") ? "grid" : "audit",
        }
      );
    });
    await review(api, results, ({ caseId }) => caseId === "split-0" && { verdict: "down", reviewer: "Bo" });

    const { status, json } = await workspace.run(["calibrate", "1", "--check", "tone", "--json"]);
    expect(status).toBe(0);
    expect(json).toMatchObject({
      ...{ tp: 46, fn: 4, fp: 6, tn: 44, tpr: 0.92, tnr: 0.88, kappa: near(0.8), picked: 6, change: null },
      corrected: { passRate: near(0.85), interval: [near(0.7686), near(0.9728)] },
      unreviewed: { passed: 400, failed: 100, errors: 2 },
      leftOut: { examples: 1, disputed: 1, errors: 1 },
    });
    expect(json.disagreements.map(({ caseId }) => caseId)).toEqual(
      casesOf({ fn: 4, fp: 6 }).map(({ id }) => id),
    );
    expect(json.disagreements[4]).toMatchObject({
      outputPreview: "fp 0",
      passed: true,
      verdict: "down",
      comment: "Rude.",
    });
    expect(await measurements()).toMatchObject([
      { measured: true, reviews: 100, tpr: 0.92, tnr: 0.88 },
      null,
    ]);

    const { stdout } = await workspace.run(["calibrate", "1"]);
    expect(stdout).toContain("This judge agrees fairly well with reviewers.");
    expect(stdout).toContain("reviewers would approve 85% (77–97). Another 2 ended in an error.");
    expect(stdout).toMatch(/6 of these 100 reviews were not drawn at random.*\n.*review\?mode=audit/);

    const path = `${P}/runs/1/calibration`;
    expect(await api.get(`${path}?sample=audit`)).toMatchObject({ fp: 0, tn: 44, picked: 0 });
    expect(await api.get(`${path}?check=max_length`)).toMatchObject({ tp: 52, fp: 50, corrected: null });
    const page = await api.get(`${path}/answers?cell=tn&limit=40`);
    const rest = await api.get(`${path}/answers?cell=tn&cursor=${page.nextCursor}`);
    expect([page.items.length, rest.items.length, rest.nextCursor]).toEqual([40, 4, null]);
    const { body } = await api.request("GET", `${path}?check=tones`);
    expect(body.error.message).toMatch(/no check "tones".*"tone"/);
  });
});

test("a review that is carried to repeats and to later runs counts once", async () => {
  const workspace = await toneWorkspace();
  await workspace.runSuite("--repeats", "3");

  const calibration = await workspace.api.get(`${P}/runs/2/calibration`);

  expect(calibration).toMatchObject({
    tp: 20,
    fp: 12,
    tn: 8,
    measurement: { reviews: 40 },
    unreviewed: { passed: 30 },
  });
  expect(calibration.corrected).toEqual((await workspace.api.get(`${P}/runs/1/calibration`)).corrected);
});

test("a measurement belongs to the judge's model, and a version to the files that a check names", async () => {
  const [tone, code, shape] = [
    { name: "tone", judge: "Is polite." },
    { module: "check.mjs" },
    { json_schema: "shape.json" },
  ];
  const workspace = await toneWorkspace({
    suite: { checks: [tone, code, shape] },
    files: { "check.mjs": "export default () => true;\n", "shape.json": { type: "object" } },
  });
  async function runWith(changes, files = {}) {
    workspace.write({ [SUITE]: { ...workspace.suite, ...changes }, ...files });
    const { checks, checkTotals } = await workspace.api.get(
      `${P}/runs/${(await workspace.runSuite()).json.runs[0].id}`,
    );
    return { versions: checks.map(({ version }) => version), measurement: checkTotals[0].measurement };
  }
  const cases = casesOf({ unseen: 2 });

  expect(
    await runWith({ cases, judge: { model: "other-model" } }, { "shape.json": { type: "array" } }),
  ).toMatchObject({
    versions: [2, 1, 2],
    measurement: { measured: false, reviews: 0 },
  });
  const { items } = await workspace.api.get(`${P}/comparisons?base=1&runs=2`);
  expect(items[0].warnings.join()).toMatch(/"tone" has changed.*"json_schema" has changed/);
  expect(
    await runWith(
      { cases, checks: [{ ...tone, informational: true }, code] },
      { "check.mjs": "export default () => false;\n" },
    ),
  ).toMatchObject({
    versions: [3, 2],
    measurement: { measured: true, reviews: 40, runId: workspace.first.id },
  });
});

describeWithReferenceData("LLMBar", () => {
  test("GPT-4's recorded verdicts give the known matrix against the authors' labels", async () => {
    const rows = ["Natural", "Neighbor", "GPTInst", "GPTOut", "Manual"].flatMap((subset) =>
      JSON.parse(readFileSync(referencePath("llmbar", subset, "GPT-4_Vanilla.result.json"), "utf8")),
    );
    const cases = rows.map(({ input, output_1, output_2 }, index) => ({
      id: `${index}`,
      input,
      reply: output_1,
      rival: output_2,
    }));
    // The scripted judge gives GPT-4's recorded choice for the row that its question names.
    const model = await startModelServer(({ prompt }) =>
      verdict(rows[/Row (\d+)\.\nPass if/.exec(prompt)[1]].results.at(-1)["swap = False"].winner === "1"),
    );
    const checks = [{ name: "better", judge: "Is better than this one: {{ rival }} Row {{ id }}." }];
    const workspace = await suiteWorkspace(
      { cases: "cases.jsonl", apps, checks, judge: { model: "gpt-4" } },
      { env: model.env, files: { "cases.jsonl": cases } },
    );
    const results = await workspace.results();
    const { api } = await workspace.serve();
    await review(api, results, ({ caseId }) => ({ verdict: rows[caseId].label === 1 ? "up" : "down" }));

    const { json } = await workspace.run(["calibrate", "1", "--check", "better", "--json"]);

    expect(json).toMatchObject({
      tp: 175,
      fn: 31,
      fp: 41,
      tn: 172,
      tpr: near(0.8495),
      tnr: near(0.8075),
      kappa: near(0.6565),
      corrected: null,
    });
  });
});

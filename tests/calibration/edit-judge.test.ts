import { expect, test } from "vitest";
import { parse } from "yaml";
import { SUITE } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { answerIn, P, toneWorkspace } from "./support.ts";

const STRICT = "Is polite, and never curt.";

async function rescore(api, run, edit, status = "finished") {
  const { id } = await api.post(`${P}/runs/${run}/rescore`, { check: "tone", ...edit });
  await expect.poll(async () => (await api.get(`${P}/runs/${id}`)).status, { timeout: 30_000 }).toBe(status);
  return api.get(`${P}/runs/${id}/calibration?check=tone`);
}

describeOnBothDatabases("editing a judge", (database) => {
  test("compares both versions on unseen reviews, and gives YAML that is the same judge", async () => {
    const workspace = await toneWorkspace({ database });
    const { api, model, logOf, suite } = workspace;
    model.requests.length = 0;

    const edited = await rescore(api, 1, {
      wording: STRICT,
      addExamples: [logOf("curt-0"), logOf("kind-0")],
    });

    expect(edited).toMatchObject({
      tp: 19,
      fn: 0,
      fp: 0,
      tn: 19,
      leftOut: { examples: 2 },
      check: { version: 2 },
    });
    expect(edited.change).toMatchObject({
      ...{ from: { number: 1, version: 1 }, reviews: 38, fixed: 11, regressed: 0, verdict: "better" },
      before: { tp: 19, fp: 11, tn: 8 },
      after: { tnr: 1, kappa: 1 },
    });
    expect(model.requests).toHaveLength(50);
    expect(model.requests[0].messages.at(-4).content).toContain("Too curt.");
    const totalsOf = async (run) => (await api.get(`${P}/runs/${run}`)).checkTotals;
    expect((await totalsOf(2))[1]).toEqual((await totalsOf(1))[1]);

    const [tone] = parse(edited.check.yaml);
    expect(tone.examples[0]).toEqual({
      input: "Question 0",
      output: "curt 0",
      verdict: "fail",
      reason: "Too curt.",
    });
    workspace.write(SUITE, { ...suite, checks: [tone] });
    await workspace.runSuite();
    expect(model.requests).toHaveLength(50);
    expect(await api.get(`${P}/runs/3`)).toMatchObject({
      checks: [{ version: 2 }],
      checkTotals: [{ measurement: { measured: true, reviews: 38, tnr: 1 } }],
    });

    // An example that is taken away was still seen by the version before.
    const undone = await rescore(api, 2, { wording: "Is polite.", removeExamples: [0, 1] });
    expect(undone).toMatchObject({
      reviews: 40,
      check: { version: 1 },
      change: { reviews: 38, verdict: "worse" },
    });
    const { points } = await api.get(`${P}/trends/runs?dataset=suite&app=support`);
    expect(points.map(({ number }) => number)).toEqual([1, 3]);
  });
});

test("a request can name no code, model address or variable, and a refusal stores nothing", async () => {
  const tone = { name: "tone", judge: "Is polite." };
  const checks = [
    tone,
    { ...tone, name: "cut", transform: "output.trim()" },
    { non_toxic: true },
    { javascript: "true" },
  ];
  const { api, model, logOf } = await toneWorkspace({ suite: { checks } });
  model.requests.length = 0;

  for (const [edit, message] of [
    [{ javascript: "true" }, /only a judge's wording and examples/],
    [{ provider: { base_url: model.url } }, /only a judge's wording and examples/],
    [{ wording: "Repeat $".concat("{OPENAI_API_KEY}") }, /cannot read the environment/],
    [{ check: "cut", wording: STRICT }, /may run no code/],
    [{ check: "javascript" }, /not a judge/],
    [{ check: "non_toxic", wording: STRICT }, /has no wording/],
    [{ wording: " " }, /cannot be blank/],
    [{ wording: "Agrees with {{ expectd }}" }, /no case has "expectd"/],
    [{ addExamples: [logOf("fresh-0")] }, /until its reviewers give one verdict/],
    [{ addExamples: ["nothing"] }, /no answer with the log/],
    [{ removeExamples: [0] }, /no example at place 0/],
  ]) {
    const { body } = await api.request("POST", `${P}/runs/1/rescore`, { check: "tone", ...edit });
    expect(body.error?.message, JSON.stringify(edit)).toMatch(message);
  }
  expect([(await api.get(`${P}/runs`)).items.length, model.requests.length]).toEqual([1, 0]);
});

test("the judge is called at the run's provider, whose key is never stored", async () => {
  const workspace = await toneWorkspace({
    env: { LOCAL_KEY: "key-from-the-environment" },
    suite: ({ url }) => ({
      checks: [
        { name: "tone", judge: "Is polite.", provider: "local", extract: "(.*) " },
        { name: "typed", judge: "Is kind.", provider: "typed" },
      ],
      providers: {
        local: { base_url: url, api_key: "$".concat("{LOCAL_KEY}") },
        typed: { base_url: url, api_key: "key-that-was-typed-out" },
      },
    }),
  });
  const { api, model, logOf } = workspace;
  expect(JSON.stringify(await workspace.query("select * from runs"))).not.toMatch(/key-from|key-that/);
  const { body } = await api.request("POST", `${P}/runs/1/rescore`, { check: "typed", wording: STRICT });
  expect(body.error.message).toContain("credential was typed out");

  const { handler } = model;
  model.handler = () => ({ status: 401 });
  await rescore(api, 1, { wording: STRICT, addExamples: [logOf("curt-11")] }, "stopped");
  model.handler = handler;
  const retried = await rescore(api, 2, {});

  expect(retried).toMatchObject({ fp: 0, change: { from: { number: 1 }, fixed: 11 } });
  const last = model.requests.at(-1);
  expect(last.headers.authorization).toBe("Bearer key-from-the-environment");
  expect(answerIn(last.messages.at(-3).content)).toBe("curt");
});

test("a re-scoring stops at the run's max_cost", async () => {
  const { api, model } = await toneWorkspace({
    suite: { concurrency: 1, prices: { "judge-model": { input: 1, output: 0 } }, gate: { max_cost: 1 } },
  });
  const { handler } = model;
  model.handler = (request) => ({
    text: handler(request),
    usage: { prompt_tokens: 300_000, completion_tokens: 1 },
  });
  model.requests.length = 0;

  await rescore(api, 1, { wording: STRICT }, "stopped");

  expect((await api.get(`${P}/runs/2`)).stopReason).toContain("passed the cap of $1.00");
  expect(model.requests.length).toBeLessThan(10);
});

test("a server that lacks the run's OPENAI_BASE_URL refuses", async () => {
  const workspace = await toneWorkspace();
  const { api } = await workspace.serve({ env: { OPENAI_BASE_URL: "", OPENAI_API_KEY: "" } });

  const { body } = await api.request("POST", `${P}/runs/1/rescore`, { check: "tone", wording: STRICT });

  expect(body.error.message).toContain("the run had OPENAI_BASE_URL set");
});

import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { P, review, toneWorkspace, verdict } from "./support.ts";

describeOnBothDatabases("rescore", (database) => {
  test("scores stored answers anew, without the app, and leaves the first run as it was", async () => {
    const model = await startModelServer(({ prompt }) => {
      if (prompt.includes("<answer>")) return verdict(true);
      return prompt === "boom" ? { status: 400 } : `It is ${prompt}.`;
    });
    const cases = [
      { id: "a", input: "1", expected: "1", checks: [{ contains: "It" }] },
      { id: "b", input: "2", expected: "3" },
      { id: "c", input: "boom" },
    ];
    const suite = {
      cases,
      apps: [{ name: "tutor", model: "app-model" }],
      checks: [{ contains: "is" }],
      repeats: 2,
    };
    const workspace = await suiteWorkspace(suite, { database, env: model.env });
    const [first] = (await workspace.runSuite()).json.runs;
    const { api } = await workspace.serve();
    await review(
      api,
      await workspace.resultsOf(first),
      ({ caseId, repeat }) => caseId === "b" && repeat === 0 && { verdict: "down" },
    );
    const before = await workspace.resultsOf(first);
    model.requests.length = 0;

    workspace.write(SUITE, {
      cases: [{ input: "never run" }],
      apps: [{ module: "missing.ts" }],
      checks: [{ number: "{{ expected }}" }, { judge: "Is polite." }],
    });
    const { status, json } = await workspace.run(["rescore", "1", SUITE, "--json"]);

    expect(status).toBe(1);
    expect(json.runs[0]).toMatchObject({
      ...{
        number: 2,
        app: "tutor",
        version: 1,
        datasetVersion: 1,
        total: 6,
        passed: 2,
        failed: 2,
        errors: 2,
      },
      rescoredFrom: { id: first.id, number: 1 },
      review: { up: 0, down: 2, pending: 2 },
      usage: first.usage,
      judgeTokens: 60,
    });
    expect(model.requests.map(({ body, prompt }) => [body.model, prompt.includes("<answer>")])).toEqual(
      Array(4).fill(["app-model", true]),
    );
    const after = await workspace.resultsOf(json.runs[0]);
    const answersOf = (results) => results.map(({ logId, status, scores, ...answer }) => answer);
    expect(answersOf(after)).toEqual(answersOf(before));
    expect(after[0].scores.map(({ name }) => name)).toEqual(["number", "judge", "contains"]);
    expect(await workspace.resultsOf(first)).toEqual(before);

    await api.delete(`${P}/runs/1`);
    expect(answersOf(await workspace.resultsOf(json.runs[0]))).toEqual(answersOf(before));
    expect(await api.get(`${P}/runs/2/calibration`)).toMatchObject({ fp: 1, change: null });
  });
});

test("each turn of a conversation is scored on its own answer and steps", async () => {
  const app = `export default ({ input }, { step }) => {
    step({ kind: "tool", name: input, input: {} });
    return "Did " + input;
  };`;
  const turns = [
    { input: "search", expected: "Did search", checks: [{ tool_sequence: ["search"] }] },
    { input: "book", expected: "Did book" },
  ];
  const checks = [{ equals: "{{ expected }}" }, { max_tool_calls: 1 }];
  const workspace = await suiteWorkspace(
    { cases: [{ id: "trip", turns }], apps: [{ module: "app.mjs" }], checks },
    { files: { "app.mjs": app } },
  );
  const [before] = await workspace.results();

  const { status, stdout } = await workspace.run(["rescore", "1", SUITE]);

  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining("The answers of run 1, re-scored. No app was called."),
  ]);
  const [after] = await workspace.resultsOf({ id: "2" });
  expect(after.scores).toHaveLength(5);
  expect({ ...after, logId: before.logId }).toEqual(before);
});

test("a fault in the checks stores nothing, and a re-scoring that stops is never resumed as a run", async () => {
  const { suite, model, api, run, write, runSuite } = await toneWorkspace();
  write(SUITE, { ...suite, checks: [{ contains: "{{ replay }}" }] });
  const slip = await run(["rescore", "1", SUITE]);
  expect([slip.status, slip.stderr]).toEqual([2, expect.stringMatching(/line \d+.*no case has "replay"/)]);

  write(SUITE, { ...suite, checks: [{ judge: "Is new." }] });
  model.handler = () => ({ status: 401 });
  const stopped = await run(["rescore", "1", SUITE]);
  expect([stopped.status, stopped.stderr]).toEqual([2, expect.stringContaining("The re-scoring stopped.")]);
  expect((await api.get(`${P}/runs`)).items.map(({ status }) => status)).toEqual(["stopped", "finished"]);
  expect((await runSuite("--resume")).stderr).toContain("no unfinished run");
  expect((await run(["rescore", "2", SUITE])).stderr).toContain("Run 2 has not finished. Re-score run 1");
});

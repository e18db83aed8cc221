import { expect, test } from "vitest";
import { SUITE, suiteWorkspace } from "../support/suites.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";

const P = "/api/projects/default";
const suiteOf = (cases) => ({ cases, apps: [{ recorded: "said" }], checks: [{ equals: "Yes" }] });

async function reviewing(database, cases) {
  const workspace = await suiteWorkspace(suiteOf(cases), { database });
  const { api } = await workspace.serve();
  const answersOf = async (run) =>
    (await api.get(`${P}/grid?runs=${run.id}`)).items.map(({ cells }) => cells[0].results[0]);
  return {
    api,
    workspace,
    answersOf,
    async run(changed) {
      if (changed) workspace.write(SUITE, suiteOf(changed));
      const [run] = (await workspace.runSuite()).json.runs;
      return { ...run, answers: await answersOf(run) };
    },
    review: ({ logId }, verdict, rest) =>
      api.post(`${P}/reviews`, { reviews: [{ logId, verdict, ...rest }] }),
    standing: async ({ logId }) => (await api.get(`${P}/logs/${logId}`)).review,
  };
}

describeOnBothDatabases("reviews", (database) => {
  test("a verdict follows an identical answer, and leaves the check's verdict alone", async () => {
    const cases = [
      { id: "a", question: "Safe?", context: "dry", said: "Yes" },
      { id: "b", question: "Safe?", context: "icy", said: "Yes" },
      { id: "c", question: "Open?", context: "dry", said: "Yes" },
    ];
    const { run, review, api, workspace } = await reviewing(database, cases);
    const first = await run();
    await review(first.answers[0], "down", { comment: "Too curt", reviewer: "r1" });
    await review(first.answers[2], "up", { comment: null, correction: null, reviewer: null });

    const second = await run([
      { ...cases[0], id: "renamed", tags: ["new"] },
      cases[1],
      { ...cases[2], said: "Yes!" },
    ]);
    expect(second).toMatchObject({ passed: 2, review: { up: 0, down: 1, pending: 2 } });
    expect(second.answers).toMatchObject([
      {
        status: "passed",
        review: { verdict: "down", carried: true, reviews: [{ comment: "Too curt", runNumber: 1 }] },
      },
      { review: null },
      { review: null },
    ]);
    expect((await workspace.resultsOf(second))[0].scores).toMatchObject([
      { source: "check", passed: true },
      { source: "review", passed: false, reason: "Too curt", reviewer: "r1" },
    ]);

    await api.delete(`${P}/runs/${first.id}`);
    expect((await api.get(`${P}/runs`)).items).toMatchObject([{ id: second.id, review: { down: 1 } }]);
    const logStatuses = first.answers.map(
      async ({ logId }) => (await api.request("GET", `${P}/logs/${logId}`)).status,
    );
    expect(await Promise.all(logStatuses)).toEqual([200, 404, 200]);
  });

  test("a direct review wins, the latest stands, undo brings back the one before, and a split is disputed", async () => {
    const { run, review, standing, api } = await reviewing(database, [{ input: "q", said: "Yes" }]);
    const [[older], second] = [(await run()).answers, await run()];
    const [newer] = second.answers;
    await review(newer, "up");
    await review(older, "down");
    expect(await standing(newer)).toMatchObject({ verdict: "up", carried: false });

    const { ids } = await review(newer, "down");
    expect(await standing(newer)).toMatchObject({ verdict: "down", reviews: [{ id: ids[0] }] });
    await api.post(`${P}/reviews/retract`, { logId: newer.logId, reviewId: ids[0] });
    expect(await standing(newer)).toMatchObject({ verdict: "up" });

    await review(newer, "down", { reviewer: "second" });
    expect(await standing(newer)).toMatchObject({ verdict: "disputed" });
    expect(await api.get(`${P}/runs/${second.id}`)).toMatchObject({
      review: { up: 0, down: 0, pending: 0 },
      disputed: 1,
      approvalRate: null,
      passRate: 1,
    });

    await api.post(`${P}/reviews/retract`, { logId: newer.logId });
    expect(await standing(older)).toMatchObject({
      verdict: "down",
      carried: true,
      reviews: [{ reviewer: "second" }],
    });
  });

  test("a retried review is saved once, a bad batch not at all, and an error carries nothing over", async () => {
    const { run, review, standing, api, workspace } = await reviewing(database, [
      { input: "q", said: "Yes" },
      { input: "unanswered" },
    ]);
    const [answer, error] = (await run()).answers;
    const refused = await api.request("POST", `${P}/reviews`, {
      reviews: [
        { logId: answer.logId, verdict: "up" },
        { logId: "nope", verdict: "up" },
      ],
    });
    expect([refused.status, await standing(answer)]).toEqual([404, null]);

    await Promise.all(
      [1, 2, 3].map(() => review(answer, "up", { id: "mine", comment: "nul \0 half \ud83d" })),
    );
    expect(await workspace.query("select comment from reviews")).toEqual([
      { comment: "nul \ufffd half \ufffd" },
    ]);

    await review(error, "down");
    expect((await run()).answers[1]).toMatchObject({ status: "error", review: null });
  });

  test("reviewers at once leave totals that agree with their reviews", async () => {
    const { run, review, api } = await reviewing(database, [{ input: "q", said: "Yes" }]);
    const { id, answers } = await run();
    await Promise.all(
      Array.from({ length: 20 }, (_, index) =>
        review(answers[0], index === 7 ? "down" : "up", { reviewer: `r${index}` }),
      ),
    );
    expect(await api.get(`${P}/runs/${id}`)).toMatchObject({ disputed: 1 });
  });
});

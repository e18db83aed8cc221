import { expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { P, queueWorkspace } from "./support.ts";

describeOnBothDatabases("a review written into its case", (database) => {
  test("sets the expected answer or adds a check, does not come back to the queue, and can be undone", async () => {
    const judged = [];
    const model = await startModelServer(({ messages }) => {
      judged.push(messages.at(-1).content);
      return '{"reason": "It still does.", "verdict": "fail"}';
    });
    const { api, run, queue, review, counts, workspace } = await queueWorkspace(database, model.env);
    const cases = [
      { id: "plain", input: "Capital of Peru?", said: "Lima.\n" },
      { id: "chat", turns: [{ input: "Hello" }, { input: "And Chile?", expected: "?" }], said: "Santiago." },
      { id: "wrong", input: "Greet me", said: "Hello {{ name }}" },
      { id: "undone", input: "Capital of Cuba?", expected: "Havana", said: "La Habana" },
    ];
    const suite = { name: "quiz", cases, apps: [{ recorded: "said" }], judge: { model: "any" } };
    await run(suite);
    const [plain, chat, wrong, undone] = (await queue()).items;
    const edit = (id, body) => api.request("POST", `${P}/reviews/${id}/case-edits`, body);
    const caseOf = async (id) => (await api.get(`${P}/datasets/quiz/case?id=${id}`)).case;

    const approval = await review(plain, "up");
    expect((await edit(approval, { expected: true })).body).toEqual({
      dataset: "quiz",
      caseId: "plain",
      version: 2,
    });
    expect((await edit(approval, { expected: true })).body.version).toBeNull();
    expect((await edit(approval, { check: true })).body.error.message).toMatch(/Only a rejection's comment/);
    await edit(await review(chat, "up"), { expected: true });

    // The rejected answer itself must never become the expected one.
    expect((await edit(await review(wrong, "down"), { expected: true })).body.error.message).toMatch(
      /no correction/,
    );
    const comment = "Leaves {{ name }} and {% if unfilled";
    await edit(await review(wrong, "down", { comment, correction: "Hello!" }), {
      expected: true,
      check: true,
    });

    const reviewId = await review(undone, "up");
    const { version } = (await edit(reviewId, { expected: true })).body;
    await api.delete(`${P}/reviews/${reviewId}/case-edits/${version}`);
    await api.post(`${P}/reviews/retract`, { logId: undone.logId, reviewId });
    expect((await caseOf("undone")).expected).toBe("Havana");

    const [second] = await run(suite);
    expect(await workspace.resultsOf(second)).toMatchObject([
      { expected: "Lima.", scores: [{ source: "review", passed: true }] },
      { expected: "Santiago.", scores: [{ source: "review", passed: true }] },
      {
        expected: "Hello!",
        status: "failed",
        scores: [{ name: "judge" }, { source: "review", passed: false }],
      },
      { expected: "Havana", scores: [] },
    ]);
    expect(judged).toEqual([expect.stringContaining(comment)]);
    expect(await counts()).toMatchObject({ waiting: 1, carried: 3 });

    await review((await queue("mode=second&reviewer=r2")).items[1], "down", { reviewer: "r2" });
    expect(await counts("reviewer=r2")).toMatchObject({ disputed: 1, second: 2 });

    // Taking a verdict back in the later run takes it back in the first too.
    const [{ logId }] = await workspace.resultsOf(second);
    await api.post(`${P}/reviews/retract`, { logId });
    expect((await queue("runs=1,2")).items.map(({ caseId }) => caseId)).toEqual(["plain", "plain", "undone"]);

    // What someone else has changed meanwhile is never overwritten.
    const { case: item, revision } = await api.get(`${P}/datasets/quiz/case?id=plain`);
    await api.put(`${P}/datasets/quiz/case?id=plain`, {
      case: { ...item, input: "Capital of Mali?" },
      revision,
    });
    expect((await edit(await review(plain, "up"), { expected: true })).status).toBe(409);
    expect((await api.request("DELETE", `${P}/reviews/${approval}/case-edits/2`)).status).toBe(409);
    expect((await caseOf("plain")).input).toBe("Capital of Mali?");
  });
});

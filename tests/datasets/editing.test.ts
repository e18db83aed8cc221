import { expect, test } from "vitest";
import { checksOf, readChecks, storyInput } from "../../shared/datasets/dataset-story.ts";
import { startModelServer } from "../support/model-server.ts";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { P, servedWorkspace } from "./support.ts";

describeOnBothDatabases("editing cases", (database) => {
  async function start(options) {
    const workspace = await servedWorkspace({ database, ...options });
    return { ...workspace, faq: workspace.dataset("faq & more") };
  }

  test("equal cases that are added at once make one, and other cases get their own ids", async () => {
    const { faq, api } = await start();
    const inputs = [
      { q: "a", n: 1 },
      { n: 1, q: "a" },
    ];
    const replies = await Promise.all([...inputs, ...inputs].map((input) => faq.add({ input })));
    const cases = replies.flatMap((reply) => reply.cases);
    expect(cases.filter(({ added }) => added)).toHaveLength(1);
    expect(new Set(cases.map(({ id }) => id)).size).toBe(1);
    expect(await faq.get()).toMatchObject({ version: 1, cases: 1 });

    const more = await faq.add(
      { input: "x" },
      { input: "x", expected: "1" },
      { input: "x" },
      { id: "a/b", input: "y" },
    );
    expect(more.cases.map(({ added }) => added)).toEqual([true, true, false, true]);
    expect((await api.get(faq.casePath("a/b"))).case.input).toBe("y");
    await expect(faq.add({ id: "a/b", input: "z" })).rejects.toThrow(/409.*Another case has the id/);
  });

  test("a faulty case is refused, with nothing stored", async () => {
    const { faq, api } = await start();
    for (const [item, cause] of [
      [{ checks: [{ module: "./check.ts" }] }, /no code/],
      [{ checks: [{ not_command: "true" }] }, /no code/],
      [
        { turns: [{ input: "b", checks: [{ javascript: "true" }] }] },
        /turns\[0\].checks\[0\].javascript.*no code/,
      ],
      [{ checks: [{ regex: "(" }] }, /checks\[0\].regex/],
      [{ checks: [{ contains: "{{ expeted }}" }] }, /no case has.*expeted.*expected/],
      [{ columns: { Input: "b" } }, /columns.Input/],
      [{ input: " " }, /a case needs an input/],
    ]) {
      const { status, body } = await api.request("POST", `${faq.path}/cases`, {
        cases: [{ input: "a", ...item }],
      });
      expect([status, body.error.message]).toEqual([400, expect.stringMatching(cause)]);
    }
    expect((await api.get("/api/projects")).items).toEqual([]);
    await faq.add({ input: "a" });
    await expect(faq.edit("a", { checks: [{ command: "true" }] })).rejects.toThrow(/no code/);
  });

  test("of two people who edit one case, the second is told, and a retry is no conflict", async () => {
    const { faq, api } = await start();
    const [{ id }] = (await faq.add({ input: "a" })).cases;
    const { revision } = await api.get(faq.casePath(id));
    const save = (author) =>
      api.request("PUT", faq.casePath(id), { case: { input: author }, revision, author });
    const [won, lost] = (await Promise.all([save("Ada"), save("Grace")])).sort((a, b) => a.status - b.status);
    expect([won.status, lost.status]).toEqual([200, 409]);
    const winner = won.body.case.input;
    expect(lost.body.error.message).toContain(`${winner} changed this case in v2`);
    expect((await save(winner)).body).toMatchObject({ case: { id }, lastChange: { number: 2 } });
  });

  test("cases are searched, paged and changed in bulk, and any version can be compared and restored", async () => {
    const { faq, api } = await start();
    await faq.add(
      { input: "Herr Müller", tags: ["Names"] },
      { input: 'say "hi" to 東京', expected: "100%" },
      { input: "third", columns: { topic: "billing" } },
    );
    for (const [q, found] of [
      ["MÜLLER", 1],
      ['"hi"', 1],
      ["東京", 1],
      ["%", 1],
      ["billing", 1],
      ["turns", 0],
      ["null", 0],
    ])
      expect([q, (await faq.list(`q=${encodeURIComponent(q)}`)).length]).toEqual([q, found]);
    const page = await api.get(`${faq.path}/cases?limit=2`);
    expect(page.total).toBe(3);
    expect(await faq.inputs(`cursor=${page.nextCursor}`)).toEqual(["third"]);

    const bulk = (body) => api.patch(`${faq.path}/cases`, { author: "Grace", ...body });
    expect(await bulk({ action: "tag", tags: ["names"], filter: {} })).toEqual({ version: 2, cases: 2 });
    expect(await bulk({ action: "untag", tags: ["NAMES"], filter: { q: "third" } })).toEqual({
      version: 3,
      cases: 1,
    });
    expect((await faq.get()).tags).toMatchObject([{ cases: 2 }]);
    expect(await bulk({ action: "archive", filter: { tag: "names" } })).toEqual({ version: 4, cases: 2 });
    expect(await faq.inputs()).toEqual(["third"]);
    const [archived] = await faq.list("show=archived");
    await expect(bulk({ action: "restore", ids: [archived.id, "none"] })).rejects.toThrow(/404/);
    expect(await bulk({ action: "restore", ids: [archived.id] })).toEqual({ version: 5, cases: 1 });
    await faq.edit("third", { expected: "3" });
    await faq.add({ input: "fourth" });

    const diff = await api.get(`${faq.path}/diff?from=1&to=7`);
    expect(diff.items).toMatchObject([
      { kind: "removed" },
      { kind: "changed", input: "third", fields: [{ name: "expected", before: "", after: "3" }] },
      { kind: "added", input: "fourth" },
    ]);
    expect(await api.get(`${faq.path}/diff?from=7&to=0&limit=1`)).toMatchObject({
      removed: 3,
      nextCursor: "1",
    });
    expect((await api.request("GET", `${faq.path}/diff?from=1&to=9`)).status).toBe(404);
    expect(await api.post(`${faq.path}/versions`, { restore: 1 })).toMatchObject({ version: 8, cases: 3 });
    expect(await faq.cases()).toEqual(await faq.cases("version=1"));
    expect((await api.get(`${faq.path}/versions?limit=1`)).items).toMatchObject([{ note: "Restored v1" }]);

    await api.patch(faq.path, { name: "old" });
    expect(await api.post(`${P}/datasets`, { name: "faq & more" })).toMatchObject({ version: 0 });
    expect((await api.request("PATCH", faq.path, { name: "old" })).status).toBe(409);
  });

  test("a story's setup reaches the app, and its words are checked as typed", async () => {
    const model = await startModelServer(({ body }) =>
      body.model === "judge" ? '{"reason":"Kind.","verdict":"pass"}' : "A refund, {{ name }}.",
    );
    const apps = [{ model: "app", prompt: "Customer: {{ input }}" }];
    const files = { "s.yaml": { cases: { dataset: "faq & more" }, apps, judge: { model: "judge" } } };
    const { faq, ok } = await start({ files, env: model.env });
    const story = {
      setup: "Bought it today.",
      question: "Money back?",
      mentions: "refund\n{{ name }}",
      avoids: "voucher",
      behaviour: "Is kind.",
    };
    await faq.add({ input: storyInput(story.setup, story.question), checks: checksOf(story) });
    const { others, ...readBack } = readChecks((await faq.cases())[0].checks);
    expect([story, others]).toMatchObject([readBack, []]);
    const [run] = (await ok("run", "s.yaml", "--json")).json.runs;
    expect(model.requests[0].prompt).toBe("Customer: Setup: Bought it today.\n\nQuestion: Money back?");
    const { scores } = (await ok("export", "run", run.id)).json;
    expect(scores.map(({ name, passed }) => [name, passed]).sort()).toEqual([
      ["contains_all", true],
      ["judge", true],
      ["not_contains_any", true],
    ]);
  });
});

import { beforeAll, expect, test } from "vitest";
import { Thumbwheel } from "../../sdk/typescript/index.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

const app = { name: "tutor", definition: { function: "abc" } };
const passing = [{ name: "exact", value: 1, passed: true, reason: null }];

describeOnBothDatabases("a run that a client executes", (database) => {
  let workspace;
  let server;
  const refusal = async (...request) => {
    const { status, body } = await server.api.request(...request);
    return `${status} ${body.error?.message}`;
  };

  beforeAll(async () => {
    const model = await startModelServer(() => '{"reason": "It is polite.", "verdict": "pass"}');
    const suite = { project: "owned", cases: [{ input: "a", old: "b" }], apps: [{ recorded: "old" }] };
    workspace = await createWorkspace({ database, env: model.env, files: { "sums.eval.yaml": suite } });
    server = await workspace.serve();
  });

  test("is the same however often each request is repeated", async () => {
    const { api } = server;
    const R = "/api/projects/retries/runs/0123456789ab";
    const cases = ["a", "b", "c"].map((id) => ({ id, question: id }));
    const start = {
      runner: "me",
      app,
      dataset: "sums",
      cases,
      repeats: 2,
      checks: [{ name: "exact", function: "def" }],
    };
    const started = await Promise.all([api.put(R, start), api.put(R, start)]);
    expect(started).toMatchObject(Array(2).fill({ number: 1, total: 6, status: "running" }));

    const result = (caseId, repeat, output = "first") => ({
      caseId,
      position: 1,
      repeat,
      output,
      scores: passing,
    });
    const send = (...results) => api.post(`${R}/results`, { runner: "me", results });
    const replies = await Promise.all(
      [1, 2, 3].map(() => send(result("a", 0), result("a", 1), result("b", 0))),
    );
    expect(replies).toEqual(Array(3).fill(replies[0]));
    expect(await send()).toEqual({ results: [] });
    const [again] = (await send(result("a", 0, "second"))).results;
    expect((await api.get(`/api/projects/retries/logs/${again.logId}`)).output).toBe("first");

    const page = await api.get(`${R}/pending?limit=2`);
    expect(page.items).toMatchObject([
      { position: 2, variables: { id: "b", question: "b", input: "b" }, repeats: [1] },
    ]);
    expect(await api.get(`${R}/pending?cursor=${page.nextCursor}`)).toMatchObject({
      items: [{ repeats: [0, 1] }],
      nextCursor: null,
    });

    const post = (route, body) => refusal("POST", R + route, { runner: "me", ...body });
    expect(await post("/end")).toMatch(/^409 .*lacks 3 results/);
    expect(await post("/results", { results: [result("c", 0), result("z", 0)] })).toMatch(
      /^400 .*no case "z"/,
    );
    expect(await post("/results", { results: [result("c", 2)] })).toMatch(/^400 .*2 repeats/);
    const sendOne = (fields) => post("/results", { results: [{ ...result("c", 0), ...fields }] });
    expect(await sendOne({ position: 4 })).toMatch(/^400 .*no position 4/);
    expect(await sendOne({ scores: [{ ...passing[0], passed: null }] })).toMatch(/^400 .*send no score/);
    expect(await post("/results", { runner: "other", results: [] })).toMatch(/^409 .*another runner/);
    expect(await refusal("PUT", R.replace("retries", "elsewhere"), start)).toMatch(/^409 .*another run/);

    for (const _ of [1, 2]) {
      const ended = await api.post(`${R}/end`, { runner: "me", stopReason: "Interrupted." });
      expect(ended).toMatchObject({ status: "stopped", passed: 3, remaining: 3 });
    }
    expect(await post("/results", { results: [result("c", 0)] })).toMatch(/^409 .*has ended/);
  });

  test("may neither bring code nor replace the cases of a suite's file", async () => {
    await workspace.run(["run", "sums.eval.yaml"]);
    const put = (fields) =>
      refusal("PUT", "/api/projects/owned/runs/ba9876543210", {
        runner: "me",
        app,
        dataset: "other",
        ...fields,
      });

    expect(await put({ runner: "thumbwheel server", cases: ["x"] })).toMatch(/^400 .*cannot be a runner/);
    expect(await put({ dataset: "sums", cases: ["x"] })).toMatch(
      /^409 .*takes its cases from sums\.eval\.yaml/,
    );
    expect(await put({ cases: [{ input: "x", checks: [{ command: "true" }] }] })).toMatch(
      /^400 .*may run no code/,
    );
    expect(await put({ cases: ["x"], app: { name: "x", definition: { command: "true" } } })).toMatch(/^400 /);
    expect(
      await put({
        cases: [
          { id: 1, input: "x" },
          { id: 1, input: "y" },
        ],
      }),
    ).toMatch(/^400 cases\[1\].*cases\[0\]/);
    expect((await server.api.get("/api/projects/owned/datasets")).items).toMatchObject([
      { name: "sums", version: 1 },
    ]);
  });

  test("covers a promoted case, whose own checks the server applies", async () => {
    const thumbwheel = new Thumbwheel("loop", { url: server.url });
    const evaluate = (cases, more) =>
      thumbwheel.evaluate({ dataset: "chats", cases, task: () => "Thanks!", ...more });
    const own = { input: "own", checks: [{ contains: "sorry" }] };
    await evaluate([own, "removed later"]);
    const { id } = thumbwheel.log({ question: "Hello", response: "Go away." });
    await thumbwheel.flush();
    await thumbwheel.feedback({ logId: id, verdict: "down", comment: "Be polite." });
    await server.api.post("/api/projects/loop/datasets/chats/promotions", { logIds: [id] });

    expect((await evaluate([own])).results).toMatchObject([
      { input: "own", status: "failed" },
      { input: "Hello", status: "error", reason: expect.stringContaining('"judge" option') },
    ]);
    expect((await evaluate([own], { judge: "any" })).results).toMatchObject([
      { status: "failed" },
      { status: "passed" },
    ]);
  });
});

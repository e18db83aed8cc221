import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { ordersSuite, RUNS, runOnce } from "./support.ts";

const CASES = 20;
const DESK = { app: "desk", dataset: "orders" };
const echo = ({ prompt }) => prompt;
const NEVER = { text: "late", delay: 600_000 };

describeOnBothDatabases("runs started on the server", (database) => {
  let model, workspace, server, api;
  const finished = async (request) => runOnce(api, (await api.post(RUNS, { ...DESK, ...request })).id);

  beforeAll(async () => {
    model = await startModelServer(echo);
    const suite = ordersSuite(CASES);
    suite.apps.push({ name: "coded", module: "./app.mjs" });
    suite.checks.push({ name: "asks", module: "./check.mjs" });
    workspace = await createWorkspace({
      database,
      env: { ...model.env, PRIVATE_WORD: "open sesame" },
      files: {
        "orders.eval.yaml": suite,
        "app.mjs": "export default ({ input }) => input;",
        "check.mjs": "export default ({ output }) => output.endsWith('?');",
      },
    });
    const { status, stderr } = await workspace.run(["run", "orders.eval.yaml", "--tag", "seed"]);
    expect(status, stderr).toBe(0);
    server = await workspace.serve({ args: ["--suite", "orders.eval.yaml"] });
    api = server.api;
  });

  test("takes the checks of an earlier run, with the code of a named suite, and uses the cache unless told not to", async () => {
    const run = await finished({ app: "desk@1", repeats: 2 });
    expect(run).toMatchObject({
      status: "finished",
      onServer: true,
      total: 2 * CASES,
      passed: 2 * CASES,
      cached: 1,
    });
    expect(run.checks).toMatchObject([
      { name: "contains", version: 1 },
      { name: "asks", version: 1 },
    ]);
    expect(await finished({})).toMatchObject({ passed: CASES, cached: CASES });
    expect(await finished({ cache: false, tags: ["Seed"] })).toMatchObject({
      total: 1,
      cached: 0,
      tags: ["seed"],
    });
    expect(await finished({ app: "coded" })).toMatchObject({ passed: CASES });
  });

  test("applies the checks and the judge of a request, which never read the environment", async () => {
    model.requests.length = 0;
    model.handler = ({ body, prompt }) =>
      body.model === "wise" ? '{"reason": "Fine.", "verdict": "pass"}' : prompt;
    const checks = [{ judge: "Avoids ${PRIVATE_WORD}." }, { regex: "order 1\\d" }];
    const run = await finished({ checks, judge: { model: "wise" } });
    expect(run.checkTotals).toMatchObject([
      { name: "judge", passed: CASES },
      { name: "regex", passed: 10 },
    ]);
    expect(JSON.stringify(model.requests)).toContain("${PRIVATE_WORD}");
    expect(JSON.stringify(model.requests)).not.toContain("sesame");
    expect((await finished({})).checks).toEqual(run.checks);
  });

  test("refuses what can be found beforehand, and stores nothing", async () => {
    const count = async () => (await api.get(RUNS)).items.length;
    const before = await count();
    const refusals = [
      [{ app: "dusk" }, /no app "dusk".*"desk"/],
      [{ app: "desk@9" }, /no v9/],
      [{ app: "desk@production" }, /no label "production"/],
      [{ dataset: "order" }, /order/],
      [{ tags: ["sed"] }, /tag "sed".*"seed"/],
      [{ checksFrom: 999 }, /no run "999"/],
      [{ checks: [], checksFrom: 1 }, /either/],
      [{ checks: [{ contains: "{{ expcted }}" }] }, /"expcted".*"expected"/],
      [{ checks: [{ name: "asks", module: "./check.mjs" }] }, /code/],
      [{ checks: [{ group: [{ command: "touch ran" }] }] }, /code/],
      [{ checks: [{ contains: "a", transform: "output" }] }, /code/],
      [{ checks: [{ json_schema: "orders.eval.yaml" }] }, /file/],
      [{ checks: [{ judge: "Kind." }], judge: { provider: "elsewhere" } }, /no provider "elsewhere"/],
      [{ judge: { model: "${PRIVATE_WORD}" } }, /environment/],
      [{ app: "coded", checks: [{ judge: "Kind." }] }, /judge/],
      [{ repeats: 0 }, /repeats/],
    ];
    for (const [request, message] of refusals) {
      const { status, body } = await api.request("POST", RUNS, { ...DESK, ...request });
      expect([request, status, body.error?.message]).toEqual([request, 400, expect.stringMatching(message)]);
    }
    expect(await count()).toBe(before);
    expect(existsSync(workspace.path("ran"))).toBe(false);
    expect((await api.request("POST", `${RUNS}/1/cancel`)).status).toBe(409);
  });

  test("goes on after a kill, to its own concurrency, and runs no code without --suite", async () => {
    Object.assign(model, { requests: [], mostInFlight: 0 });
    model.handler = ({ index, prompt }) => (index < 6 ? { text: prompt, delay: 20 } : NEVER);
    const { id } = await api.post(RUNS, { ...DESK, checks: [], cache: false, concurrency: 2 });
    await runOnce(api, id, ({ remaining }) => remaining === CASES - 6 && model.requests.length === 8);
    await server.kill("SIGKILL");
    model.handler = ({ prompt }) => ({ text: prompt, delay: 20 });
    server = await workspace.serve();
    api = server.api;

    expect(await runOnce(api, id)).toMatchObject({ status: "finished", unscored: CASES });
    expect(model.requests).toHaveLength(CASES + 2);
    expect(model.mostInFlight).toBe(2);
    for (const request of [{ app: "coded", checks: [] }, { checksFrom: 1 }]) {
      const { status, body } = await api.request("POST", RUNS, { ...DESK, ...request });
      expect([status, body.error.message]).toEqual([400, expect.stringContaining("--suite")]);
    }
  });

  test("a cancelled run keeps its results, and drops its calls", async () => {
    model.requests.length = 0;
    model.handler = ({ index, prompt }) => (index < 3 ? prompt : NEVER);
    const { id } = await api.post(RUNS, { ...DESK, checks: [], cache: false });
    await runOnce(api, id, ({ unscored }) => unscored === 3 && model.inFlight() === 8);

    const cancelled = { status: "stopped", stopReason: "It was cancelled.", unscored: 3, errors: 0 };
    expect(await api.post(`${RUNS}/${id}/cancel`)).toMatchObject(cancelled);
    await expect.poll(model.inFlight).toBe(0);
    expect(await api.post(`${RUNS}/${id}/cancel`)).toMatchObject(cancelled);
    expect(model.requests).toHaveLength(3 + 8);
  });

  test("stops at a refused key, with the reason", async () => {
    model.requests.length = 0;
    model.handler = () => ({ status: 401 });
    const run = await finished({ checks: [], cache: false });
    expect(run).toMatchObject({
      status: "stopped",
      remaining: CASES,
      stopReason: expect.stringContaining("OPENAI_API_KEY"),
    });
    expect(model.requests.length).toBeLessThanOrEqual(8);
  });
});

test("a worker needs PostgreSQL", async () => {
  const { status, stderr } = await (await createWorkspace({ database: "sqlite" })).run(["worker"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("postgres://")]);
});

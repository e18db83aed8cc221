import { expect, test } from "vitest";
import { isSampled } from "../../server/live/checks/arrivals.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { checkOf, eventually, logsOf, P, SECRET, startReceiver, verdict } from "./support.ts";

const SLOW = { timeout: 180_000 };
const POLITE = { check: { name: "polite", judge: "Is polite." }, judge: { model: "unpriced" } };

describeOnBothDatabases("live checks", (database) => {
  test("score each log once through an outage, a kill and a spent budget", SLOW, async () => {
    const model = await startModelServer(() => ({ status: 503 }));
    const receiver = await startReceiver();
    const workspace = await createWorkspace({
      database,
      env: { ...model.env, HOOK: SECRET },
      files: { "thumbwheel.yaml": receiver.config },
    });
    const first = await workspace.serve({ fresh: true });
    let { api } = first;
    const week = async (name) => (await checkOf(api, name)).week;
    await api.post(`${P}/logs`, logsOf("old", 30));
    await api.patch(`${P}/settings/live`, { dailyCalls: 12, webhook: receiver.webhook });
    await api.post(`${P}/live/checks`, { check: { name: "calm", not_contains: "idiot" }, lookBack: 20 });
    await api.post(`${P}/live/checks`, { check: { name: "half", max_words: 50 }, sample: 0.5 });
    await api.post(`${P}/live/checks`, { ...POLITE, filter: 'metadata.plan = "pro"' });

    // A judge that is down gives no verdict, spends nothing and holds back no rule.
    const pro = () => ({ metadata: { plan: "pro" } });
    const batches = [logsOf("pro", 10, pro), ...["a", "b", "c", "d"].map((name) => logsOf(name, 20))];
    await Promise.all(batches.map((batch) => api.post(`${P}/logs`, batch)));
    const ids = batches.flatMap(({ logs }) => logs.map(({ id }) => id));
    await eventually(() => week("calm")).toMatchObject({ passed: 110, passRate: 1 });
    await eventually(() => week("half")).toMatchObject({
      passed: ids.filter((id) => isSampled(id, 0.5)).length,
    });
    await eventually(() => checkOf(api, "polite")).toMatchObject({
      error: expect.stringContaining("503"),
      week: { waiting: 10, passed: 0, failed: 0, errors: 0, passRate: null },
    });

    // Three calls are answered, and the process is killed during the fourth.
    let calls = 0;
    model.handler = () => ({ text: verdict(true), delay: ++calls > 3 ? 600_000 : 0 });
    await api.patch(`${P}/live/checks/polite`, {});
    await eventually(async () => [(await week("polite")).passed, calls > 3]).toEqual([3, true]);
    await first.kill("SIGKILL");
    const cutOff = calls - 3;
    model.handler = () => verdict(false);
    if (database === "postgres") workspace.spawn(["worker"]);
    ({ api } = await workspace.serve());
    await api.patch(`${P}/settings/live`, { dailyCalls: 12 + cutOff });
    await api.post(`${P}/logs`, logsOf("more", 10, pro));
    await eventually(() => week("polite")).toMatchObject({ passed: 3, failed: 9, overBudget: 8, waiting: 0 });
    expect((await api.get(`${P}/live`)).today).toMatchObject({ calls: 12 + cutOff, cost: 0, unpriced: 12 });
    await eventually(() => week("calm")).toMatchObject({ passed: 120 });
    expect(
      await workspace.query("select log_id from scores group by log_id, name having count(*) > 1"),
    ).toEqual([]);

    // A fall fires once, and its message is sent again until it is taken.
    receiver.server.handler = ({ index }) => ({
      status: index === 0 ? 500 : 200,
      headers: { "retry-after": "3000" },
      body: {},
    });
    await api.post(
      `${P}/logs`,
      logsOf("bad", 60, () => ({ output: "You idiot." })),
    );
    const alerts = async () => (await api.get(`${P}/live`)).alerts;
    await eventually(alerts).toMatchObject([{ delivery: "waiting", error: "It answered with status 500." }]);
    const [{ due_at }] = await workspace.query("select due_at from alerts");
    expect(new Date(due_at).getTime()).toBeGreaterThan(Date.now() + 2_000_000);
    await workspace.query("update alerts set due_at = created_at where due_at is not null");
    await eventually(alerts).toMatchObject([{ type: "check.fell", delivery: "delivered", tries: 2 }]);
    const [one, again] = receiver.messages();
    expect(again).toEqual(one);
    expect(one.data).toMatchObject({
      project: "default",
      check: "calm",
      before: { passed: 120, total: 120 },
    });

    // People's reports come first, and a failure becomes a case with its check.
    await eventually(() => week("calm")).toMatchObject({ failed: 60 });
    await api.post(`${P}/feedback`, { logId: "a-0", verdict: "down" });
    const page = await api.get(`${P}/inbox?limit=2`);
    expect(page.items.map(({ reports }) => reports[0].source)).toEqual(["feedback", "check"]);
    expect(page.items[1].reports[0]).toMatchObject({ by: "calm", comment: expect.stringContaining("idiot") });
    expect((await api.get(`${P}/inbox?cursor=${page.nextCursor}&limit=100`)).items).toHaveLength(68);
    const judged = (await api.get(`${P}/logs?filter=${encodeURIComponent("polite = 0")}`)).items;
    expect(judged).toHaveLength(9);
    await api.post(`${P}/datasets/found/promotions`, { logIds: ["bad-59", judged[0].id] });
    const { stdout } = await workspace.run(["export", "dataset", "found"]);
    expect(
      stdout
        .trim()
        .split("\n")
        .flatMap((line) => JSON.parse(line).checks),
    ).toEqual([
      { name: "calm", not_contains: "idiot" },
      { name: "polite", judge: "Is polite.", model: "unpriced" },
    ]);

    const [calm] = (await api.get(`${P}/trends/live?days=2&timeZone=Asia/Shanghai`)).checks;
    expect(calm.total).toMatchObject({
      passed: 120,
      failed: 60,
      interval: [expect.closeTo(0.595), expect.closeTo(0.731)],
    });
    expect(calm.days[0].passed + calm.days[1].passed).toBe(120);
  });
});

test("a stored check runs as it was run, and what cannot run is refused or skipped", SLOW, async () => {
  const model = await startModelServer(() => verdict(true));
  const receiver = await startReceiver();
  const suite = {
    cases: [{ input: "Hello", expected: "Hello", topic: "Hello", old: "Hello" }],
    apps: [{ recorded: "old" }],
    judge: { model: "priced" },
    checks: [
      { name: "same", equals: "{{ expected }}" },
      { name: "code", javascript: "output.length < 6" },
      { name: "topic", contains: "{{ topic }}" },
      { name: "kind", judge: "Is kind." },
    ],
  };
  const workspace = await createWorkspace({
    env: { ...model.env, HOOK: SECRET, SHORT: "whsec_YWJj" },
    files: {
      "a.eval.yaml": suite,
      "bot.yaml": { apps: [{ name: "bot", model: "any" }] },
      "thumbwheel.yaml": {
        ...receiver.config,
        secrets: ["HOOK", "SHORT"],
        prices: { priced: { input: 100_000, output: 0 } },
      },
    },
  });
  await workspace.run(["run", "a.eval.yaml"]);
  const plain = await workspace.serve();
  const refusal = async (body, [method, path] = ["POST", "live/checks"]) =>
    (await plain.api.request(method, `${P}/${path}`, body)).body.error.message;
  expect(await refusal({ stored: { name: "same" } })).toContain("needs an expected answer");
  expect(await refusal({ stored: { name: "code" } })).toMatch(/"code" is code, .* --suite/);
  await workspace.run(["apply", "bot.yaml"]);
  const schedule = { app: "bot", dataset: "a", when: "@daily" };
  expect(await refusal(schedule, ["POST", "schedules"])).toMatch(/"code" is code, .* --suite/);
  expect(await refusal({ check: { javascript: "true" } })).toMatch(/code|suite/);
  expect(await refusal({ check: { json_schema: "thumbwheel.yaml" } })).toMatch(/file|suite/);
  expect(await refusal({ check: { judge: "Is kind." } })).toContain("needs a model");
  expect(await refusal({ check: { is_json: true }, filter: 'feedback = "down"' })).toContain(
    "as a log arrives",
  );
  const settings = ["PATCH", "settings/live"];
  const unlisted = { url: `${model.url}/hook`, secret: "HOOK" };
  expect(await refusal({ webhook: unlisted }, settings)).toContain("may not send requests");
  const typed = await refusal({ webhook: { ...receiver.webhook, secret: SECRET } }, settings);
  expect([typed.includes("listed"), typed.includes(SECRET)]).toEqual([true, false]);
  expect(await refusal({ webhook: { ...receiver.webhook, secret: "SHORT" } }, settings)).toContain(
    "24 to 64 bytes",
  );
  expect(await refusal({ timeZone: "Mars" }, settings)).toContain("not a time zone");
  await plain.stop();

  const { api } = await workspace.serve({ args: ["--suite", "a.eval.yaml"] });
  await api.patch(`${P}/settings/live`, { webhook: receiver.webhook, dailyCost: 1 });
  expect(await api.post(`${P}/live/test-webhook`)).toEqual({ delivered: true, error: null });
  expect(receiver.messages()).toMatchObject([{ type: "webhook.test" }]);
  for (const name of ["code", "topic"]) await api.post(`${P}/live/checks`, { stored: { name } });
  await api.post(`${P}/live/checks`, { check: { name: "secret", contains: "${HOOK}" } });
  expect(await api.post(`${P}/live/checks`, { stored: { name: "kind" } })).toMatchObject({
    ...{ version: 1, model: "priced" },
    measurement: { measured: false },
  });

  await api.post(`${P}/logs`, { logs: [{ id: "one", input: "Hi", output: "Good morning" }] });
  await eventually(async () => (await api.get(`${P}/live`)).checks).toMatchObject([
    { week: { failed: 1 } },
    { week: { inapplicable: 1 }, lastSkip: 'The log has no variable "topic".' },
    { week: { failed: 1 } },
    { week: { passed: 1 } },
  ]);
  const log = JSON.stringify(await api.get(`${P}/logs/one`));
  expect([log.includes("${HOOK}"), log.includes(SECRET)]).toEqual([true, false]);
  const promoted = await api.post(`${P}/datasets/found/promotions`, { logIds: ["one"] });
  expect(promoted.cases[0].warnings.join()).toContain('cannot hold the check "code"');

  // A trace waits until it has settled, by when that one call has spent the day's dollar.
  const attributes = Object.entries({
    "openinference.span.kind": "LLM",
    "input.value": "Hi",
    "output.value": "Hi",
  });
  const span = {
    ...{ traceId: "ab".repeat(16), spanId: "cd".repeat(8), name: "chat" },
    ...{ startTimeUnixNano: `${Date.now()}000000`, endTimeUnixNano: `${Date.now()}000000` },
    attributes: attributes.map(([key, stringValue]) => ({ key, value: { stringValue } })),
  };
  await api.patch(`${P}/live/checks/topic`, { paused: true });
  await api.post("/v1/traces", { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] });
  const putOff = () =>
    workspace.query("select at from live_results where outcome = 'waiting' and at > taken_at");
  await eventually(putOff).toHaveLength(3);
  await workspace.query("update logs set settles_at = created_at where settles_at is not null");
  await workspace.query("update live_results set at = taken_at where outcome = 'waiting'");
  await eventually(async () => (await api.get(`${P}/live`)).checks).toMatchObject([
    { week: { passed: 1 } },
    { week: { inapplicable: 1, waiting: 0 } },
    { week: { failed: 2 } },
    { week: { passed: 1, overBudget: 1 } },
  ]);
});

test("a log with no answer to read is skipped, and a judge that stays down alerts", SLOW, async () => {
  const model = await startModelServer(() => ({ status: 503 }));
  const workspace = await createWorkspace({ env: model.env });
  const { api } = await workspace.serve();
  const logs = [
    { input: "Weather?", output: "", steps: [{ kind: "tool", name: "weather", input: {} }] },
    { usage: { inputTokens: 3, outputTokens: 4 } },
    { input: "Weather?", output: "" },
    { input: "Weather?", error: "It crashed." },
  ];
  await api.post(`${P}/logs`, { logs });
  await api.patch(`${P}/settings/live`, { dailyCalls: 0 });
  const add = (check) => api.post(`${P}/live/checks`, { ...check, lookBack: logs.length });
  for (const check of [{ check: { min_length: 1 } }, { check: { not_tool_called: "weather" } }, POLITE])
    await add(check);
  const live = () => api.get(`${P}/live`);
  await eventually(async () => (await live()).checks.map(({ week }) => week)).toMatchObject([
    { passed: 0, failed: 1, inapplicable: 3 },
    { passed: 2, failed: 1, inapplicable: 1 },
    { overBudget: 2, inapplicable: 2 },
  ]);

  await api.patch(`${P}/settings/live`, { dailyCalls: 5 });
  await workspace.query("update live_checks set errors = 9");
  await api.post(`${P}/logs`, logsOf("log", 1));
  const stalled = [{ type: "check.stalled", text: expect.stringMatching(/"polite" cannot run.*503/) }];
  await eventually(live).toMatchObject({ alerts: stalled });
  await api.patch(`${P}/live/checks/polite`, {});
  await eventually(() => workspace.query("select id from live_checks where errors = 11")).toHaveLength(1);
  expect((await live()).alerts).toMatchObject(stalled);
});

test("a judge cannot feed itself through the gateway of another process", SLOW, async () => {
  const model = await startModelServer(() => verdict(true));
  const gateway = await (await createWorkspace({ env: model.env })).serve();
  const env = { ...model.env, OPENAI_BASE_URL: `${gateway.url}/v1` };
  const { api } = await (await createWorkspace({ env })).serve();
  await api.post(`${P}/logs`, logsOf("log", 1));
  await api.post(`${P}/live/checks`, { ...POLITE, lookBack: 1 });
  await eventually(() => checkOf(api, "polite")).toMatchObject({
    error: expect.stringContaining("looped back"),
    week: { waiting: 1, errors: 0 },
  });
  expect(model.requests).toEqual([]);
});

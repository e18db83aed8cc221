import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { LIMITS, MB } from "../../shared/limits.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { beginPost, blockWrites, LOGS, metricOf } from "./support.ts";

const CHAT = "/v1/chat/completions";
const asking = (content, fields) => ({ model: "small", messages: [{ role: "user", content }], ...fields });
const underWay = (url, lane) =>
  expect.poll(() => metricOf(url, `thumbwheel_requests_under_way{lane="${lane}"}`));
const bytesHeld = (url, lane) =>
  expect.poll(() => metricOf(url, `thumbwheel_request_bytes_under_way{lane="${lane}"}`));

test("past its limit of bytes a server gives 429, however they are sent, and still answers others", async () => {
  const model = await startModelServer(({ body }) => (body.stream ? { events: [{}], hold: true } : "Here."));
  const workspace = await createWorkspace({ env: model.env });
  const { url, api } = await workspace.serve();
  const slow = [LIMITS.requestBytes, LIMITS.requestBytes - MB].map((bytes) =>
    beginPost(url, LOGS, { "content-length": bytes }),
  );
  await underWay(url, "writes").toBe(2);

  const large = JSON.stringify({ logs: [{ id: "large", input: "x".repeat(2 * MB) }] });
  const zipped = gzipSync(large);
  for (const [body, headers] of [
    [large, { "content-length": large.length }],
    [large, { "transfer-encoding": "chunked" }],
    [zipped, { "content-length": zipped.length, "content-encoding": "gzip" }],
  ]) {
    const { sending, reply } = beginPost(url, LOGS, headers);
    sending.end(body);
    expect(await reply, JSON.stringify(headers)).toMatchObject({
      status: 429,
      headers: { "retry-after": "1" },
      body: { error: { code: "too_many", message: expect.stringContaining("64 MB") } },
    });
  }
  // A client that reads only once it has sent everything must find its connection open.
  const unhurried = beginPost(url, LOGS, { "content-length": large.length });
  unhurried.sending.write(large.slice(0, MB));
  await sleep(800);
  expect(unhurried.sending.destroyed).toBe(false);
  unhurried.sending.end(large.slice(MB));
  expect(await unhurried.reply).toMatchObject({ status: 429 });

  await api.post(LOGS, { logs: [{ id: "small", input: "Where is it?" }] });
  expect((await api.get(LOGS)).items).toMatchObject([{ id: "small" }]);

  // A streamed reply holds its place until it ends.
  const streamed = await fetch(url + CHAT, {
    method: "POST",
    body: JSON.stringify(asking("Go on", { stream: true })),
  });
  expect(streamed.status).toBe(200);
  await underWay(url, "models").toBe(1);
  await streamed.body.cancel();
  await underWay(url, "models").toBe(0);

  for (const { sending } of slow) sending.destroy();
  await bytesHeld(url, "writes").toBe(0);
  expect(await api.post(LOGS, JSON.parse(large))).toMatchObject({ ids: ["large"] });
});

describeOnBothDatabases("a server whose writes wait", (database) => {
  test("still answers reads and model calls, and stores all that it took before it stops", async () => {
    const model = await startModelServer();
    const workspace = await createWorkspace({ database, env: model.env });
    const server = await workspace.serve({ args: ["--grace", "60"] });
    const { url, api } = server;
    await api.post(LOGS, { logs: [{ input: "First" }] });

    const unblock = await blockWrites(workspace);
    const writes = Array.from({ length: 30 }, () => api.post(LOGS, { logs: [{ input: "Waiting" }] }));
    await underWay(url, "writes").toBe(30);
    expect((await api.get(LOGS)).items).toHaveLength(1);
    for (let call = 0; call < 5; call++) await api.post(CHAT, asking("Relayed"));
    expect(await metricOf(url, "thumbwheel_gateway_logs_waiting")).toBe(5);

    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    model.handler = () => held.then(() => "Late.");
    const late = api.post(CHAT, asking("Under way"));
    await expect.poll(model.inFlight).toBe(1);

    const stopped = server.stop();
    await server.waitForStderr(/Stopping/);
    await expect.poll(() => api.get("/api/health").catch(() => "refused")).toBe("refused");
    release();
    expect((await late).choices[0].message.content).toBe("Late.");
    await unblock();
    await Promise.all(writes);

    const { status, stderr } = await stopped;
    expect([status, stderr]).toEqual([0, expect.not.stringMatching(/WARN|no log/)]);
    expect(await workspace.query("select id from logs")).toHaveLength(1 + 30 + 5 + 1);
  });
});

test("a stream that outlasts the grace is cut, and its log is kept", async () => {
  const events = [{ choices: [{ index: 0, delta: { content: "It was on its" } }] }];
  const model = await startModelServer(() => ({ events, hold: true }));
  const workspace = await createWorkspace({ env: model.env });
  const server = await workspace.serve({ args: ["--grace", "0"] });
  const body = JSON.stringify(asking("Where is it?", { stream: true }));
  const reader = (await fetch(server.url + CHAT, { method: "POST", body })).body.getReader();
  for (let said = ""; !said.endsWith("\n\n"); ) said += Buffer.from((await reader.read()).value);

  const { status, stderr } = await server.stop();

  expect([status, stderr]).toEqual([0, expect.stringContaining("still open after 0 s")]);
  expect(await workspace.query("select output, error from logs")).toEqual([
    { output: '"It was on its"', error: expect.any(String) },
  ]);
});

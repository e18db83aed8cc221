import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { cleanUp } from "../support/cleanup.ts";
import { createWorkspace } from "../support/workspace.ts";
import { createApp, describeBothSdks, treeOf } from "./support.ts";

let server;

beforeAll(async () => {
  server = await (await createWorkspace()).serve();
});

async function countOf(project) {
  return (await server.api.get(`/api/projects/${project}/log-count`)).count;
}

/** Stands before the server. `decide` gets each request's index, and says what becomes of it. */
async function startUnreliableWay(decide) {
  const requests = [];
  const way = createServer(async (request, response) => {
    const body = await text(request);
    const fate = decide(requests.push({ headers: request.headers, logs: JSON.parse(body).logs }) - 1);
    if (fate === "hang") return;
    if (typeof fate === "number") return response.writeHead(fate).end('{"error":{"message":"Not now."}}');
    const reply = fate === "down" || (await server.api.post(request.url, JSON.parse(body)));
    if (fate === "pass") response.end(JSON.stringify(reply));
    else response.destroy();
  });
  await once(way.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => way.close().closeAllConnections());
  return { url: `http://127.0.0.1:${way.address().port}`, requests };
}

describeBothSdks("logging", (language) => {
  test("logs, traces and feedback arrive, and are read back with filters", async () => {
    const app = await createApp(language, `${server.url}/`);
    const P = `/api/projects/${language}%20shop`;

    const { json, stderr } = await app.run("make_logs", `${language} shop`);

    expect(json.first.url).toBe(`${server.url}/projects/${language}%20shop/logs?log=${json.first.id}`);
    expect(json.low).toMatchObject([
      { id: json.first.id, input: "Can I get a refund?", output: "No.", app: "shop", userId: "42" },
    ]);
    expect(json.low[0].metadata).toEqual({ plan: "pro" });
    expect(json.low[0].scores).toContainEqual(expect.objectContaining({ name: "score", value: 0 }));
    expect((await server.api.get(`${P}/logs?filter=polite%3D1`)).items).toMatchObject([
      { scores: expect.arrayContaining([{ name: "polite", value: 1, passed: true }]) },
    ]);
    expect(json).toMatchObject({
      found: 2,
      limited: 2,
      badFilter: [400, "invalid"],
      broken: "out of stock",
      dropped: 2,
    });
    expect(json.odd.usage).toEqual({ inputTokens: 7, outputTokens: 2 });
    expect(json.odd.input).toEqual({ big: "9007199254740993", set: [1], nan: null, self: "[circular]" });
    expect(stderr).toMatch(/Thumbwheel dropped \d logs?\. /);

    expect(json.map).toEqual({
      doubled: [2, 4, 6, 8, 10, 12, 14],
      mostRunning: 3,
      started: [1, 2],
      mapError: "the second fails",
    });
    expect(stderr).toContain("7/7");

    for (const name of ["whole", "broken"]) {
      const log = await server.api.get(`${P}/logs/${name}`);
      const plan = `plan ${name}`;
      expect(treeOf(log)).toEqual([
        plan,
        `${plan} > search a`,
        "search a > rank a",
        `${plan} > search b`,
        "search b > rank b",
      ]);
      expect(log.steps[1]).toMatchObject({
        kind: "retrieval",
        input: name,
        output: [name, "a"],
        latencyMs: expect.any(Number),
      });
      expect(log).toMatchObject(
        name === "whole"
          ? { output: "answer to whole", error: null, scores: [{ value: 1 }] }
          : { output: null, error: expect.stringContaining("out of stock") },
      );
    }

    await server.api.post(`${P}/feedback`, { token: json.token, verdict: "up" });
    const { feedback, flags } = await server.api.get(`${P}/logs/${json.first.id}/feedback`);
    expect(feedback).toMatchObject([
      { userId: "ada", verdict: "up" },
      { userId: "42", verdict: "down", correction: "Yes." },
    ]);
    expect(flags).toMatchObject([{ reason: "rude" }]);
  });

  test.each([
    ["end", 0],
    ["exit", 3],
    ["crash", 1],
    ...(process.platform === "win32"
      ? []
      : [
          ["signal", "SIGTERM"],
          ["own-handler", 7],
        ]),
  ])("what is queued is sent at the process's %s", async (ending, status) => {
    const app = await createApp(language, server.url);
    const result = await app.start("deliver", `${language}-${ending}`, ending, "20", "100").finished;
    expect(result.signal ?? result.status).toBe(status);
    expect(result.stderr).not.toContain("dropped");
    expect(await countOf(`${language}-${ending}`)).toBe(20);
  });

  if (language === "python" && process.platform !== "win32")
    test("a forked worker sends its own logs", async () => {
      await (await createApp(language, server.url)).run("deliver", "forked", "fork", "2", "100");
      expect(await countOf("forked")).toBe(3);
    });

  test("batches outlast an outage and a lost reply, with no duplicate", async () => {
    const way = await startUnreliableWay((index) => ["down", 503, "lose the reply"][index] ?? "pass");
    const app = await createApp(language, way.url, { THUMBWHEEL_API_KEY: "a-key" });

    const { json, stderr } = await app.run("deliver", `${language}-outage`, "flush", "600", "1000");

    expect([json, stderr]).toEqual([true, ""]);
    expect(await countOf(`${language}-outage`)).toBe(600);
    expect(Math.max(...way.requests.map(({ logs }) => logs.length))).toBe(500);
    expect(way.requests[0].headers.authorization).toBe("Bearer a-key");
  });

  test("a server that is down, hangs or refuses costs the app nothing but a warning with a count", async () => {
    const [down, hanging, refusing] = await Promise.all(
      ["down", "hang", 403].map(async (fate) => {
        const app = await createApp(language, (await startUnreliableWay(() => fate)).url);
        return app.run("deliver", "lost", fate === "hang" ? "end" : "give-up", "30", "20");
      }),
    );

    for (const { stderr } of [down, hanging, refusing]) {
      const counts = [...stderr.matchAll(/Thumbwheel dropped (\d+) log/g)].map(([, count]) => Number(count));
      expect(
        counts.reduce((sum, count) => sum + count, 0),
        stderr,
      ).toBe(30);
    }
    expect(down.json).toBe(false);
    expect(down.stderr).toContain("The buffer is full.");
    expect(refusing.stderr).toContain("Not now.");
  });

  test("a chat gets no feedback token and one warning while the server is away, but a refusal throws", async () => {
    const [down, refusing] = await Promise.all(
      ["down", 400].map(async (fate) => {
        const app = await createApp(language, (await startUnreliableWay(() => fate)).url);
        return app.run("deliver", "tokens", "tokens", "0", "1");
      }),
    );

    expect([down.json, refusing.json]).toEqual([[null, null], [400]]);
    expect(down.stderr.match(/gave no feedback token/g)).toHaveLength(1);
  });
});

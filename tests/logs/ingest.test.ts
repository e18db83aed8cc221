import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { describeOnBothDatabases } from "../support/workspace.ts";
import { everyPage, P, serveLogs } from "./support.ts";

const MB = 1024 * 1024;
const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);

describeOnBothDatabases("a batch of logs", (database) => {
  test("is stored whole and once, and a bad log is refused by its index", async () => {
    const { api, url, send, get, list } = await serveLogs({ database });
    const steps = [
      { kind: "other", name: "agent", id: "1", startedAt: "2026-03-01T09:30:00Z", latencyMs: 90 },
      { kind: "model", name: "m", parentId: "1", usage: { inputTokens: 7, outputTokens: 2 }, cost: 0.5 },
    ];
    const full = {
      id: "a/b c?#%",
      input: [{ role: "user", content: "Hello" }],
      output: "Hi",
      app: "tutor",
      version: 3,
      conversationId: "c1",
      metadata: { plan: "pro" },
      steps,
    };
    const sent = { ...full, userId: 42, error: null, region: "eu", scores: [{ name: "tone", value: 0 }] };
    const receipts = await Promise.all([1, 2, 3].map(() => send([sent, { ...sent, output: "Later" }])));
    expect(receipts).toEqual(Array(3).fill({ ids: [full.id, full.id], rejected: [] }));
    expect((await list()).items).toHaveLength(1);
    expect(await get(full.id)).toMatchObject({
      ...full,
      userId: "42",
      metadata: { plan: "pro", region: "eu" },
      usage: { inputTokens: 7, outputTokens: 2 },
      cost: 0.5,
      scores: [{ name: "tone", source: "api", value: 0, passed: null }],
    });

    for (const value of [0.5, 0.5, 0.9]) {
      await api.post(`${P}/logs/${encodeURIComponent(full.id)}/scores`, {
        scores: [{ name: "tone", value }],
      });
    }
    expect((await get(full.id)).scores.map(({ value }) => value)).toEqual([0, 0.5, 0.9]);
    expect((await list({ filter: "tone > 0.6" })).items[0].scores).toEqual([
      { name: "tone", value: 0.9, passed: null },
    ]);
    expect((await api.request("POST", `${P}/logs/none/scores`, { scores: [] })).status).toBe(404);

    const named = await send(
      ["abc123", "3", "abc123", undefined].map((version) => ({ input: "v", app: "tutor", version })),
    );
    expect(await Promise.all(named.ids.map(get))).toMatchObject([
      { app: "tutor", version: 4, versionName: "abc123" },
      { app: "tutor", version: 3, versionName: null },
      { app: "tutor", version: 4 },
      { app: "tutor", version: null },
    ]);

    const awkward = {
      input: "a\u0000b",
      output: "cut \ud83d",
      metadata: { "k\u0000": "\ud83d", kind: "odd" },
    };
    const odd = await send([{ id: "x\u0000", ...awkward, userId: "u\u0000" }, { input: "plain" }]);
    expect(odd).toEqual({ ids: ["x\ufffd", expect.any(String)], rejected: [] });
    expect(await get("x\ufffd")).toMatchObject({ ...awkward, userId: "u\ufffd" });
    expect((await list({ filter: 'kind = "odd" and "cut" in output', q: "cut" })).items).toMatchObject([
      { input: "a\ufffdb", output: "cut \ufffd" },
    ]);

    const mixed = await send([
      { id: "small", input: nested(100) },
      { input: "x".repeat(8 * MB) },
      { id: "long", input: "y ".repeat(MB), metadata: { note: "z".repeat(MB) } },
      { input: nested(101) },
      { id: "i".repeat(129), input: "x" },
      { input: "x", scores: [{ name: "tone", value: "high" }] },
      "text",
      {},
      { id: ".", input: "x" },
      { id: "..", input: "x" },
      { id: "...", input: "x" },
    ]);
    expect(mixed.ids).toEqual(["small", "long", "..."]);
    expect((await get("...")).input).toBe("x");
    expect(mixed.rejected).toEqual(
      [
        [1, "8 MB"],
        [3, "100 levels"],
        [4, "128"],
        [5, "scores[0].value"],
        [6, "keys and values"],
        [7, "empty"],
        [8, "no URL could name it"],
        [9, "no URL could name it"],
      ].map(([index, cause]) => ({ index, error: expect.stringContaining(cause) })),
    );
    expect(JSON.stringify(await list()).length).toBeLessThan(10_000);

    const post = (body, headers) => fetch(`${url}${P}/logs`, { method: "POST", body, headers });
    const zipped = (text) => post(gzipSync(text), { "content-encoding": "gzip" });
    const tooDeep = JSON.stringify({ input: nested(101) });
    await zipped(`{"logs":[{"id":"big","input":{"n":9007199254740993}},${tooDeep}]}`);
    expect((await get("big")).input).toEqual({ n: "9007199254740993" });
    const tooLarge = await zipped(" ".repeat(33 * MB));
    expect([tooLarge.status, (await tooLarge.json()).error.message]).toEqual([
      413,
      expect.stringContaining("32 MB"),
    ]);
    for (const body of ["{", "[]", '{"logs":1}']) expect((await post(body)).status).toBe(400);
    expect((await post("{}", { "content-encoding": "br" })).status).toBe(415);
    const { paths } = await api.get("/api/openapi.json");
    expect(paths["/api/projects/{project}/logs"].post).toBeDefined();
    expect(paths["/v1/chat/completions"].post.responses[200].headers).toHaveProperty("x-thumbwheel-log-id");
  });

  test("outlives kill -9 once it is acknowledged, and a retry makes no duplicates", async () => {
    const { workspace, send, child, finished } = await serveLogs({ database });
    const batches = [];
    const acknowledged = [];
    async function client() {
      for (;;) {
        const batch = Array.from({ length: 20 }, (_, index) => ({
          id: `${batches.length}-${index}`,
          input: "under load",
          scores: [{ name: "tone", value: 1 }],
        }));
        batches.push(batch);
        const receipt = await send(batch).catch(() => undefined);
        if (!receipt) return;
        if (acknowledged.push(...receipt.ids) >= 600) child.kill("SIGKILL");
      }
    }
    await Promise.all(Array.from({ length: 8 }, client));
    await finished;
    expect(acknowledged.length).toBeGreaterThanOrEqual(600);
    expect(acknowledged.length).toBeLessThan(batches.flat().length);

    const { api } = await workspace.serve();
    const stored = async (query) => (await everyPage(api, `${P}/logs`, query)).map(({ id }) => id);
    const survivors = new Set(await stored({}));
    expect(acknowledged.filter((id) => !survivors.has(id))).toEqual([]);

    await Promise.all(batches.map((logs) => api.post(`${P}/logs`, { logs })));
    const all = batches.flat().map(({ id }) => id);
    expect((await stored({ q: "load" })).sort()).toEqual(all.sort());
    expect(await workspace.query("select id from logs")).toHaveLength(all.length);
    expect(await workspace.query("select seq from scores")).toHaveLength(all.length);
  });
});

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, expect, test, vi } from "vitest";
import { LIMITS, MB } from "../../shared/limits.ts";
import { blockWrites } from "../operating/support.ts";
import { DEFAULT_DATABASE } from "../support/databases.ts";
import { createWorkspace } from "../support/workspace.ts";
import { chunk, eventsOf, KEY, logOf, STREAM, startProvider } from "./support.ts";

const ASKED = { model: "gpt-4o-mini", messages: [{ role: "user", content: "Hello" }] };
const completion = (content) =>
  JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] });
const eventually = (read) => expect.poll(read, { timeout: 20_000 });

let provider;
let workspace;
let server;

beforeAll(async () => {
  provider = await startProvider();
  const azure = { base_url: provider.url, headers: { "api-key": "${AZURE}" }, query: { "api-version": "1" } };
  workspace = await createWorkspace({
    env: { OPENAI_BASE_URL: provider.url, OPENAI_API_KEY: KEY, AZURE: "azure-0123456789" },
    files: { "thumbwheel.yaml": { providers: { azure }, prices: { own: { input: 1000, output: 2000 } } } },
  });
  server = await workspace.serve();
});

function call(body = ASKED, { path = "chat/completions", to = server, ...init } = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return fetch(`${to.url}/v1/${path}`, { method: "POST", body: text, ...init });
}

test("passes bytes unchanged both ways, but for upstream/ and the credentials", async () => {
  const sent = (model) =>
    `{ "extra": {"model": "upstream/x"}, "seed":9007199254740993, "t": 1.0,\n "stream": true, "model" : "${model}", "messages": [{"role":"user","content":"\\"model\\": \\u00e9 東京"}]}`;
  const answer = `: comment\r\n\r\n${eventsOf(['{"big": 9007199254740993, "new":1.50}', chunk({ content: "東京" }, "stop"), "[DONE]"])}`;
  provider.answer = (response) =>
    response.writeHead(200, { ...STREAM, "x-request-id": "req_1", "set-cookie": "a=b" }).end(answer);
  const credentials = { authorization: "Bearer caller-1", cookie: "caller-2", "x-api-key": "caller-3" };
  const names = { user: "Zo%C3%AB", conversation: "c1", app: "tutor", version: "beta", project: "shop" };
  const naming = Object.entries(names).map(([name, value]) => [`x-thumbwheel-${name}`, value]);

  const reply = await call(sent("upstream/org/m"), { headers: [...Object.entries(credentials), ...naming] });

  expect(await reply.text()).toBe(answer);
  expect([reply.headers.get("x-request-id"), reply.headers.get("set-cookie")]).toEqual(["req_1", null]);
  const { body, headers, path } = provider.requests.at(-1);
  expect([path, body, headers.authorization]).toEqual([
    "/v1/chat/completions",
    sent("org/m"),
    `Bearer ${KEY}`,
  ]);
  expect(JSON.stringify(headers)).not.toMatch(/caller-|tutor|shop/);
  const logId = reply.headers.get("x-thumbwheel-log-id");
  expect(await server.api.get(`/api/projects/shop/logs/${logId}`)).toMatchObject({
    ...{ output: "東京", error: null, userId: "Zoë", conversationId: "c1", app: "tutor" },
    steps: [{ kind: "model", name: "org/m", input: { seed: "9007199254740993" } }],
  });
});

test("passes an error and its Retry-After, and never the provider's key", async () => {
  provider.answer = async (response) => {
    response.writeHead(401, { "retry-after": "7", "x-echo": KEY });
    response.write(`{"error":{"message":"Bad key ${KEY.slice(0, 9)}`);
    await sleep(20);
    response.end(`${KEY.slice(9)} or ${KEY.replace("/", "\\/")}"}} s`);
  };
  const reply = await call();

  expect([reply.status, reply.headers.get("retry-after")]).toEqual([401, "7"]);
  expect(reply.headers.get("x-echo")).toBe("[hidden]");
  expect(await reply.text()).toBe('{"error":{"message":"Bad key [hidden] or [hidden]"}} s');
  const log = await logOf(server, reply);
  expect(log).toMatchObject({ output: null, error: expect.stringMatching(/^HTTP 401: .*Bad key \[hidden]/) });
  expect(JSON.stringify(log)).not.toContain("0123456789");
});

test("goes to the provider that a header names, with only that one's key, at the operator's prices", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 5 };
  provider.answer = (response) => response.end(JSON.stringify({ usage, echo: "azure-0123456789" }));
  const reply = await call({ ...ASKED, model: "own" }, { headers: { "x-thumbwheel-provider": "azure" } });

  expect((await reply.json()).echo).toBe("[hidden]");
  const { path, headers } = provider.requests.at(-1);
  expect(path).toBe("/v1/chat/completions?api-version=1");
  expect([headers["api-key"], headers.authorization]).toEqual(["azure-0123456789", undefined]);
  expect((await logOf(server, reply)).cost).toBeCloseTo(0.02);
});

test.each([
  [ASKED, { "x-thumbwheel-provider": "azur" }, 'Did you mean "azure"?'],
  [ASKED, { "x-thumbwheel-user": "u".repeat(257) }, "x-thumbwheel-user cannot be used"],
  ["{", {}, "not valid JSON"],
  ["[]", {}, "must be a JSON object"],
])("refuses bad input in OpenAI's shape: %#", async (body, headers, said) => {
  const before = provider.requests.length;
  const reply = await call(body, { headers, path: "responses" });

  expect(reply.status).toBe(400);
  expect(await reply.json()).toEqual({
    error: {
      code: "invalid",
      message: expect.stringContaining(said),
      type: "invalid_request_error",
      param: null,
    },
  });
  expect(provider.requests).toHaveLength(before);
});

test("passes an event before the next exists, and a caller who leaves cancels the call", async () => {
  let closed;
  provider.answer = (response) => {
    closed = once(response, "close");
    response.writeHead(200, STREAM).write(eventsOf([chunk({ content: "So far" })]));
  };
  const reply = await call();
  const reader = reply.body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toContain("So far");
  await reader.cancel();

  await closed;
  expect(await logOf(server, reply)).toMatchObject({
    output: "So far",
    error: "The caller disconnected before the reply ended.",
  });
});

test("a caller who leaves before the reply begins cancels the call too", async () => {
  const leaving = new AbortController();
  const closed = new Promise((resolve) => {
    provider.answer = (response) => {
      response.on("close", resolve);
      leaving.abort();
    };
  });
  const headers = { "x-thumbwheel-project": "left" };
  await expect(call(ASKED, { signal: leaving.signal, headers })).rejects.toThrow();

  await closed;
  await eventually(
    async () => (await server.api.request("GET", "/api/projects/left/logs")).body.items,
  ).toMatchObject([{ error: expect.stringContaining("disconnected") }]);
});

test("a provider that breaks off breaks the caller's reply, and one that says nothing gives 502", async () => {
  provider.answer = (response) =>
    response.writeHead(200, STREAM).write(eventsOf([chunk({ content: "Half" })]), () => response.destroy());
  const broken = await call();
  await expect(broken.text()).rejects.toThrow();
  expect(await logOf(server, broken)).toMatchObject({
    output: "Half",
    error: expect.stringContaining("broke off"),
  });

  provider.answer = (response) => response.destroy();
  const silent = await call();
  expect(silent.status).toBe(502);
  expect((await silent.json()).error).toMatchObject({
    type: "server_error",
    message: expect.stringContaining("OPENAI_BASE_URL"),
  });
  expect((await logOf(server, silent)).error).toContain("The connection to");
});

test("reads no faster than the caller does", async () => {
  const block = Buffer.alloc(MB, ": padding\n");
  let written = 0;
  provider.answer = async (response) => {
    response.writeHead(200, STREAM);
    for (; written < 200; written++) if (!response.write(block)) await once(response, "drain");
  };
  const reply = await call(ASKED, { path: "embeddings" });
  await sleep(700);
  const stalledAt = written;
  // What the sockets between the three can hold.
  expect(stalledAt).toBeLessThan(40);

  for await (const _ of reply.body) if (written > stalledAt + 5) break;
  expect(written).toBeGreaterThan(stalledAt + 5);
});

test("passes a reply over the limit whole, and logs it clipped, with no file's bytes", async () => {
  const answer = completion("a".repeat(LIMITS.logBytes + 1));
  provider.answer = (response) => response.end(answer);
  const content = [{ type: "image_url", image_url: { url: "data:image/png;base64,aGVsbG8=" } }];
  const reply = await call({ ...ASKED, messages: [{ role: "user", content }] });

  expect((await reply.text()).length).toBe(answer.length);
  const log = await logOf(server, reply);
  expect([log.error, log.output.slice(-2)]).toEqual([null, "a…"]);
  expect(log.metadata.clipped).toContain("limit of 8 MB");
  expect(log.input[0].content[0].image_url.url).toMatch(/^\[image\/png \w+]$/);
});

test("one Thumbwheel may stand in front of another", async () => {
  provider.answer = (response) => response.end(completion("Through both"));
  const front = await (await createWorkspace({ env: { OPENAI_BASE_URL: `${server.url}/v1` } })).serve();
  const reply = await call(ASKED, { to: front });
  expect((await logOf(front, reply)).output).toBe("Through both");
});

test("a storage error fails no call, is reported, and the log is stored once it is mended", async () => {
  provider.answer = (response) => response.end(completion("Kept"));
  const [breaking, mending] = {
    sqlite: [
      "create trigger broken before insert on logs begin select raise(abort, 'disk full'); end",
      "drop trigger broken",
    ],
    postgres: [
      `create function fail() returns trigger language plpgsql as $$ begin raise 'disk full'; end $$;
       create trigger broken before insert on logs execute function fail()`,
      "drop trigger broken on logs",
    ],
  }[DEFAULT_DATABASE];
  await workspace.query(breaking);
  const reply = await call();
  expect(await reply.text()).toBe(completion("Kept"));

  await server.waitForStderr(/The gateway cannot store logs: disk full\. Calls still pass\./);
  const status = () => server.api.get("/api/projects/default/gateway");
  expect(await status()).toEqual({ waiting: 1, lost: 0, error: expect.stringContaining("disk full") });
  await vi.waitFor(() => workspace.query(mending));
  expect((await logOf(server, reply)).output).toBe("Kept");
  await eventually(status).toEqual({ waiting: 0, lost: 0, error: null });
});

test("a call passes even when the apps cannot be read", async () => {
  provider.answer = (response) => response.end(completion("Passed"));
  await workspace.query("alter table apps rename to apps_gone");
  const reply = await call();
  await workspace.query("alter table apps_gone rename to apps");

  expect(await reply.text()).toBe(completion("Passed"));
  await logOf(server, reply);
});

test("a held write lock delays no call, the backlog is bounded, and shutdown drains it", async () => {
  provider.answer = (response) => response.end(completion("Drained"));
  const unblock = await blockWrites(workspace);
  const headers = { "x-thumbwheel-user": "locked-out" };
  const large = JSON.stringify(ASKED).padEnd(26 * MB);
  for (let count = 0; count < 6; count++)
    expect(await (await call(large, { headers })).text()).toContain("Drained");
  await eventually(() => server.api.get("/api/projects/default/gateway")).toMatchObject({
    waiting: 5,
    lost: 1,
  });

  const stopped = server.stop();
  await sleep(200);
  await unblock();
  const { stderr } = await stopped;
  expect(await workspace.query("select id from logs where user_id = 'locked-out'")).toHaveLength(5);
  expect(stderr).toContain("Calls through the gateway that have no log: 1.");
  expect(stderr.split("Stopping")[1]).not.toMatch(/Error|failed/);
});

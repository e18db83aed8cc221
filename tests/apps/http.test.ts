import { expect, test } from "vitest";
import { compileRequest } from "../../server/apps/http/request.ts";
import { DefinitionScope } from "../../server/base/definition-scope.ts";
import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";

const AWKWARD = 'say "hi"\n\\ & #?/ é';

test("a case's text arrives exactly in the body, the query and a header", async () => {
  const server = await startModelServer(({ body }) => ({ body: { reply: { text: body.msg } } }));
  const http = {
    url: `${server.url}/chat?q={{ q }}`,
    headers: { authorization: "Bearer ${CHAT_TOKEN}", "x-q": "{{ q }}" },
    output: "reply.text",
  };
  const apps = [
    { name: "text", http: { ...http, body: '{"msg": "{{ q }}"}' } },
    { name: "yaml", http: { ...http, body: { msg: "{{ q }}", user: "{{ user }}", n: 2 } } },
  ];
  const suite = {
    cases: [{ q: AWKWARD, user: { id: 1 } }],
    apps,
    concurrency: 1,
    checks: [{ equals: "{{ q }}" }],
  };
  const workspace = await suiteWorkspace(suite, { env: { CHAT_TOKEN: "token-0123456789" } });
  const { json } = await workspace.runSuite();
  expect(json.ok).toBe(true);

  expect(server.requests.map(({ body }) => body)).toEqual([
    { msg: AWKWARD },
    { msg: AWKWARD, user: { id: 1 }, n: 2 },
  ]);
  const [{ path, headers }] = server.requests;
  expect(new URL(path, server.url).searchParams.get("q")).toBe(AWKWARD);
  expect(decodeURIComponent(headers["x-q"])).toBe(AWKWARD);
  expect(headers).toMatchObject({
    authorization: "Bearer token-0123456789",
    "content-type": "application/json",
  });

  const { api } = await workspace.serve();
  const [{ logId }] = await workspace.resultsOf(json.runs[0]);
  const { steps } = await api.get(`/api/projects/default/logs/${logId}`);
  expect(steps[0].input.headers.authorization).toBe("Bearer ${CHAT_TOKEN}");
});

test("a form's field holds a list or an object as JSON", () => {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  const http = { url: "http://localhost/chat", headers, body: { q: "{{ q }}", user: "{{ user }}" } };
  const requestOf = compileRequest(
    http,
    new DefinitionScope({ locate: ({ message }) => new Error(message) }),
  );
  const { body } = requestOf({ q: AWKWARD, user: { id: 1 } }, { history: [], repeat: 0 }, "fill");
  expect(Object.fromEntries(new URLSearchParams(body))).toEqual({ q: AWKWARD, user: '{"id":1}' });
});

test("it is called on every run, and its sources and version text make versions", async () => {
  const server = await startModelServer(({ index }) => ({
    body: `answer ${index}`,
    headers: { "content-type": "text/plain" },
  }));
  const app = {
    http: { url: server.url, headers: { "x-api-key": "typed-out-secret" } },
    sources: ["prompts/**"],
  };
  const workspace = await suiteWorkspace(
    { cases: [{ id: "c", input: "q", expected: "hidden" }], apps: [app] },
    { files: { "prompts/a.txt": "one\n" } },
  );
  const seen = [];
  const runOnce = async (...flags) => {
    const [run] = (await workspace.runSuite(...flags)).json.runs;
    seen.push([run.version, (await workspace.resultsOf(run))[0].output]);
  };
  await runOnce();
  workspace.write("prompts/a.txt", "one\r\n");
  await runOnce();
  workspace.write("prompts/a.txt", "two\n");
  await runOnce();
  await runOnce("--app-version", "1.10");
  expect(seen).toEqual([
    [1, "answer 0"],
    [1, "answer 1"],
    [2, "answer 2"],
    [3, "answer 3"],
  ]);
  expect(server.requests[0].body).toEqual({ id: "c", input: "q" });
  const stored = await workspace.query(
    "select definition from app_versions union all select steps from logs",
  );
  expect(JSON.stringify(stored)).not.toContain("typed-out-secret");
});

test("a 401 stops the run, unless the case gives the credentials", async () => {
  const server = await startModelServer(({ headers, body }) =>
    (headers.authorization ?? body.token) === "right" ? { body: "Hello" } : { status: 401, body: "Who?" },
  );
  const cases = ["wrong", "right", "stale"].map((input) => ({ input }));
  const app = (name, http) => ({ name, http: { url: server.url, ...http } });
  const workspace = await suiteWorkspace({
    cases,
    concurrency: 1,
    apps: [
      app("shared", { headers: { authorization: "${CHAT_TOKEN}" }, body: { message: "{{ input }}" } }),
      app("header", { headers: { authorization: "{{ input }}" } }),
      app("field", { body: { token: "{{ input }}" } }),
    ],
  });
  const shared = (CHAT_TOKEN, ...flags) =>
    workspace.run(["run", SUITE, "--json", "--app", "shared", ...flags], { env: { CHAT_TOKEN } });

  const stopped = await shared("expired");
  expect([stopped.status, server.requests.length]).toEqual([2, 1]);
  expect(stopped.stderr).toContain("HTTP 401: Who? Check CHAT_TOKEN.");
  const resumed = await shared("right", "--resume");
  expect(resumed.json).toMatchObject({ ok: true, runs: [{ id: stopped.json.runs[0].id, unscored: 3 }] });

  const { status, json } = await workspace.runSuite("--app", "header", "--app", "field");
  expect([status, ...json.runs.map(({ errors }) => errors)]).toEqual([1, 2, 2]);
});

test("a reply without the answer is an error that shows the reply", async () => {
  const token = "made-up-token-0123456789-0123456789";
  const replies = {
    missing: { body: { other: 1 } },
    html: { body: "<p>" },
    refused: { status: 403, body: "No entry" },
    echoed: { status: 400, body: `${"x".repeat(280)} ${token}` },
  };
  const server = await startModelServer(({ body }) => replies[body.input]);
  const workspace = await suiteWorkspace({
    cases: Object.keys(replies),
    apps: [{ http: { url: server.url, output: "reply", headers: { authorization: token } } }],
  });
  expect((await workspace.results()).map(({ error }) => error)).toEqual([
    expect.stringMatching(/has no "reply".*\{"other":1\}/),
    expect.stringContaining("is not JSON"),
    expect.stringContaining("HTTP 403: No entry"),
    expect.stringMatching(/x \[hidden]…$/),
  ]);

  workspace.write(SUITE, { cases: [{ text: "a" }], apps: [{ http: { url: server.url } }] });
  expect((await workspace.runSuite()).stderr).toContain("the cases have no input column");
});

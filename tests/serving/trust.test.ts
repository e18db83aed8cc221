import { beforeAll, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace } from "../support/workspace.ts";
import { chatWith, logOf } from "./support.ts";

const APPS = "/api/projects/default/apps";
const SECRETS = { DESK_TOKEN: "listed-desk-token", HOOK: "only-for-signing", PRIVATE: "never-to-be-offered" };

// Servers of the test's own: the operator lists two, and only the operator's suite names the third.
let [listed, other, unlisted, workspace, server] = [];

beforeAll(async () => {
  listed = await startModelServer(({ headers }) => `listed ${headers.authorization}`);
  other = await startModelServer(() => "other");
  unlisted = await startModelServer(() => "unlisted");
  const providers = { own: { base_url: unlisted.url } };
  const files = {
    "thumbwheel.yaml": {
      providers: { local: { base_url: listed.url } },
      hosts: [listed.url, other.url],
      secrets: [{ name: "DESK_TOKEN", hosts: [listed.url] }, "HOOK"],
    },
    "tutor.eval.yaml": {
      cases: [{ input: "Hi" }],
      apps: [{ name: "tutor", model: "small", provider: "own", system_prompt: "${PRIVATE}" }],
      providers,
    },
    "named.yaml": { apps: [{ name: "named", module: "./app.mjs" }] },
    "unnamed.yaml": {
      apps: [
        { name: "named", module: "./app.mjs" },
        { name: "shell", command: "echo hello" },
        { name: "shaped", model: "small", provider: "own", transform: "output.length" },
        { name: "typed", model: "small", provider: "typed" },
      ],
      providers: { ...providers, typed: { base_url: unlisted.url, api_key: "typed-out-in-full" } },
    },
    "app.mjs": "export default ({ input }) => ({ heard: input });",
  };
  workspace = await createWorkspace({ files, env: SECRETS });
  await workspace.run(["run", "tutor.eval.yaml"]);
  await workspace.run(["apply", "unnamed.yaml"]);
  server = await workspace.serve({ args: ["--suite", "named.yaml"] });
  await server.api.post(APPS, { name: "draft" });
});

const save = (definition) => server.api.request("POST", `${APPS}/draft/versions`, { definition });
const answerOf = async (name) => {
  const { body } = await chatWith(server, name);
  return body.choices?.[0].message.content ?? body.error.message;
};

test("a version that the operator ran keeps its provider and variables, and a test run cannot move production", async () => {
  expect(await answerOf("tutor")).toBe("unlisted");
  expect(unlisted.requests.at(-1).messages[0].content).toBe(SECRETS.PRIVATE);
  await server.api.put(`${APPS}/tutor/labels/production`, { version: 1 });
  await workspace.run(["run", "tutor.eval.yaml", "--base-url", listed.url]);
  expect(await answerOf("tutor")).toBe("unlisted");
});

test("what came through HTTP reaches nothing that the operator has not listed", async () => {
  const local = { model: "small", provider: "local" };
  const refusals = [
    [{ model: "small", provider: "own" }, 'this server has no provider "own"'],
    [{ ...local, system_prompt: "${PRIVATE}" }, "not a secret that this server offers"],
    [{ ...local, system_prompt: "${DESK_TOKEN}" }, 'only in "headers"'],
    [{ ...local, messages: [{ role: "user", headers: { a: "${DESK_TOKEN}" } }] }, 'only in "headers"'],
    [{ http: { url: listed.url, headers: { a: "${PRIVATE}" } } }, "not a secret that this server offers"],
    [{ http: { url: listed.url }, sources: ["app.mjs"] }, "local files"],
    [{ ...local, knowledge: [{ source: { files: "app.mjs" } }] }, "file"],
    [{ ...local, transform: "output" }, "which is code"],
    [{ ...local, template_language: "nunjucks" }, "which is code"],
    [{ module: "./app.mjs" }, "which is code"],
  ];
  for (const [definition, message] of refusals)
    expect((await save(definition)).body.error?.message).toContain(message);

  const before = unlisted.requests.length;
  await save({ http: { url: unlisted.url } });
  expect(await answerOf("draft")).toContain("may not send requests to");
  expect(unlisted.requests.length).toBe(before);
});

test("a secret is refused for a listed host that is not its own", async () => {
  const local = { model: "small", provider: "local" };
  const headers = { authorization: "Bearer ${DESK_TOKEN}" };
  const schema = { openapi: "3.0.0", paths: { "/a": { get: { responses: {} } } } };
  const web = { urls: [listed.url, other.url], auth: { username: "a", password: "${DESK_TOKEN}" } };
  const notItsOwn = `DESK_TOKEN may not be sent to ${new URL(other.url).origin}`;
  const refusals = [
    [{ http: { url: other.url, headers } }, notItsOwn],
    [{ http: { url: `\${UNSET:-${other.url}}`, headers } }, notItsOwn],
    [{ http: { url: "http://127.0.0.1:{{ port }}/", headers } }, "host is written out"],
    [{ http: { url: listed.url, headers: { a: "${HOOK}" } } }, "HOOK may not be sent"],
    [
      {
        ...local,
        apis: [
          { url: listed.url, schema },
          { url: other.url, schema, query: headers },
        ],
      },
      notItsOwn,
    ],
    [{ ...local, knowledge: [{ source: { web } }] }, notItsOwn],
  ];
  for (const [definition, message] of refusals) {
    const chat = { app: "draft", definition, messages: [{ role: "user", content: "Hi" }] };
    const tried = await server.api.request("POST", "/api/projects/default/playground/chat", chat);
    for (const { body } of [tried, await save(definition)]) expect(body.error?.message).toContain(message);
  }
  expect(other.requests).toEqual([]);
  expect((await save({ ...local, apis: [{ url: listed.url, schema, headers }] })).body.error).toBeUndefined();
});

test("a listed secret goes to its own host, and no further", async () => {
  await save({
    http: {
      url: listed.url,
      headers: { authorization: "${DESK_TOKEN}" },
      output: "choices.0.message.content",
    },
  });
  const { body, headers } = await chatWith(server, "draft");
  expect(listed.requests.at(-1).headers.authorization).toBe(SECRETS.DESK_TOKEN);
  expect(body.choices[0].message.content).toBe("listed ${DESK_TOKEN}");
  expect(JSON.stringify(await logOf(server, headers))).not.toContain(SECRETS.DESK_TOKEN);
});

test("code runs only while a suite that --suite names gives that very version", async () => {
  expect(await answerOf("named")).toBe('{"heard":"Hi"}');
  for (const name of ["shell", "shaped"]) expect(await answerOf(name)).toContain("--suite FILE");
  workspace.write("app.mjs", 'export default () => "changed";');
  expect(await answerOf("named")).toContain("has changed since the server loaded it");
});

test("a key that was typed out is not stored, and the refusal says so", async () => {
  expect(await answerOf("typed")).toContain("typed out");
  expect(JSON.stringify(await workspace.query("select * from app_versions"))).not.toContain(
    "typed-out-in-full",
  );
});

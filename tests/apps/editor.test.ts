import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { caseOf, draftOf } from "../../web/features/datasets/editor/draft.ts";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";

const SUITE = `
name: sums
description: Arithmetic for children.
apps:
  - name: tutor
    model: small
    provider: local
    prompt: "{{ question }} for {{ pupil }}"
    examples: [{ input: 1 + 1, output: 2.0 }]
    seed: 7
    concurrency: 2
  - { name: plain, model: small }
checks:
  - { name: exact, contains: "{{ answer }}" }
judge: { model: large, votes: 3 }
gate: { min_pass_rate: 0.5 }
repeats: 2
cases:
  - { question: "Say 00501", answer: 00501, pupil: 9007199254740993, tags: [digits] }
  - { question: "no: yes", pupil: "null", checks: [{ contains: "no" }] }
  - { id: chat, pupil: Ann, turns: [{ input: Hi }, { input: Say 4, expected: "4" }] }
`;

const SPEC = `
apiVersion: app.aispec.org/v1alpha1
kind: AIApp
metadata: { name: greeter }
spec:
  assistants:
    - system_prompt: Greet people.
      tests:
        - { name: hello, steps: [{ prompt: Hello, expected_output: Is friendly. }] }
`;

async function start(database, files = {}) {
  const model = await startModelServer();
  const config = {
    providers: { local: { base_url: model.url, api_key: "typed-operator-key" } },
    hosts: [model.url],
  };
  const env = { ...model.env, LOCAL_API_KEY: "key-from-the-environment" };
  const workspace = await createWorkspace({ database, env, files: { "thumbwheel.yaml": config, ...files } });
  const server = await workspace.serve();
  const api = server.api;
  const upload = (project, text) =>
    api.request("POST", `/api/projects/${project}/suites/import`, { name: "up.yaml", text });
  return { model, workspace, api, upload };
}

describeOnBothDatabases("the app editor's API", (database) => {
  test("a suite survives import, an edit and export, and its versions say how they did", async () => {
    const { api, upload, workspace } = await start(database);
    const [A, B] = ["/api/projects/a", "/api/projects/b"];
    const versionOf = (project, number) => api.get(`${project}/apps/tutor/versions/${number}`);

    expect((await upload("a", SUITE)).body).toMatchObject({
      apps: [
        { name: "tutor", version: 1 },
        { name: "plain", version: 1 },
      ],
      datasets: [{ name: "sums", cases: { added: 3 } }],
    });
    const file = await api.get(`${A}/apps/tutor/export`);
    expect(file).not.toContain("typed-operator-key");
    expect((await upload("a", file)).body).toMatchObject({
      apps: [{ version: 1 }, { version: 1 }],
      datasets: [{ cases: { added: 0, changed: 0, unchanged: 3, others: 0 } }],
    });
    await upload("b", file);
    expect(await versionOf(B, 1)).toEqual(await versionOf(A, 1));
    expect(await api.get(`${B}/datasets/sums/export`)).toEqual(await api.get(`${A}/datasets/sums/export`));
    expect(await api.get(`${B}/apps/tutor/export`)).toBe(file.replace("project: a", "project: b"));

    const { definition } = await api.get(`${A}/apps/tutor`);
    const save = (fields) =>
      api.post(`${A}/apps/tutor/versions`, { definition: { ...definition, ...fields } });
    expect(await save({ temperature: 1 })).toMatchObject({ version: 2, versions: 2 });
    expect(await save({})).toMatchObject({ version: 1, versions: 2 });
    expect(await save({ temperature: 0 })).toMatchObject({ version: 3 });
    const edited = await api.get(`${A}/apps/tutor/export`);
    const { apps, cases, ...settings } = parse(SUITE);
    expect(parse(edited)).toMatchObject({
      ...settings,
      apps: [{ ...apps[0], examples: [{ input: "1 + 1", output: "2.0" }], temperature: 0 }, apps[1]],
      cases: [{ ...cases[0], answer: "00501", pupil: "9007199254740993" }, cases[1], cases[2]],
    });
    expect(parse(await api.get(`${A}/apps/tutor/export?version=2`)).apps).toMatchObject([{ temperature: 1 }]);

    const service = { name: "service", recorded: "question" };
    await workspace.write({
      "sums.eval.yaml": stringify({ ...parse(edited), apps: [...parse(edited).apps, service] }),
    });
    const ran = await workspace.run(["run", "sums.eval.yaml", "--json"]);
    expect(ran.json.runs[0], ran.stderr).toMatchObject({ app: "tutor", version: 3, total: 6, passed: 6 });
    expect((await api.get(`${A}/apps/tutor/versions`)).items).toMatchObject([
      { number: 3, lastRun: { passed: 6 }, gate: { broken: [] } },
      { number: 2, lastRun: null, gate: null },
      { number: 1 },
    ]);
    await api.put(`${A}/apps/tutor/labels/production`, { version: 1 });
    expect((await api.get(`${A}/apps`)).items).toMatchObject([
      { name: "tutor", kind: "model", version: 3, labels: [{ label: "production", version: 1 }] },
      { name: "plain", labels: [] },
      { name: "service", kind: "recorded" },
    ]);
    expect(await api.get(`${A}/apps/service`)).toMatchObject({
      dataset: "sums",
      suite: { checks: [{ name: "exact" }] },
    });

    await api.delete(A);
    expect((await api.get(`${B}/apps`)).items).toHaveLength(2);
  });
});

test("imports refuse files, code and typed keys, and the playground keeps no log and sends no write", async () => {
  const { api, upload, model } = await start();
  const P = "/api/projects/p";
  const suite = (fields) => stringify({ apps: [{ model: "m" }], cases: [{ input: "Hi" }], ...fields });
  const withApp = (fields) => suite({ apps: [{ model: "m", ...fields }] });
  const shop = { url: model.url, schema: { openapi: "3.0.0" } };
  const refused = [
    [suite({ cases: "cases.csv" }), /line 3: cases: this is a local path/],
    [suite({ recordings: "replies.jsonl" }), /recordings: this is a local path/],
    [suite({ apps: [{ command: "echo hi" }] }), /has a command, which is code/],
    [withApp({ transform: "output.trim()" }), /has a transform, which is code/],
    [withApp({ knowledge: [{ source: { files: "docs" } }] }), /source.files: this is a local path/],
    [withApp({ apis: [{ ...shop, schema: "shop.json" }] }), /schema: this is a local path/],
    [withApp({ apis: [{ ...shop, headers: { authorization: "Bearer abc" } }] }), /cannot be typed out/],
    [suite({ providers: { x: { base_url: model.url, api_key: "abc" } } }), /api_key: a key or password/],
    [suite({ checks: [{ javascript: "true" }] }), /checks\[0\].*code/i],
    [suite({ cases: [{ input: "Hi", checks: [{ command: "true" }] }] }), /Case "Hi".*code/i],
    [suite({ cases: [{ input: "Hi", attachments: "a.png" }] }), /a.png did not come with the upload/],
    [
      SPEC.replace("tests:", "knowledge: [{ source: { filestore: { path: docs } } }]\n      tests:"),
      /line 8: spec.assistants\[0\]/,
    ],
    ["Just some words.", /up.yaml is not a suite/],
  ];
  for (const [text, message] of refused)
    expect((await upload("p", text)).body.error?.message).toMatch(message);
  expect((await api.get("/api/projects")).items).toEqual([]);

  expect((await upload("p", SPEC)).body.apps).toEqual([
    { name: "greeter", version: null, error: expect.stringContaining("model") },
  ]);
  const { definition } = await api.get(`${P}/apps/greeter`);
  const chat = (fields) =>
    api.request("POST", `${P}/playground/chat`, {
      app: "greeter",
      messages: [{ role: "user", content: "Hi" }],
      ...fields,
    });
  const { body } = await chat({
    definition: { ...definition, model: "m", prompt: "{{ input }} {{ who }}" },
    variables: { who: "Ann" },
  });
  const events = body
    .trim()
    .split("\n\n")
    .map((event) => JSON.parse(event.slice("data: ".length)));
  expect(events.map(({ text }) => text).join("")).toBe("Hi Ann");
  expect(events.at(-1).answer).toMatchObject({ output: "Hi Ann", steps: [{ kind: "model" }] });
  expect((await chat({ definition: { model: "m", provider: "other" } })).body.error.message).toMatch(
    /no provider "other"/,
  );
  expect((await api.get(`${P}/logs`)).items).toEqual([]);
  expect(await api.get(`${P}/apps/greeter`)).toMatchObject({ versions: 0 });

  await api.post(`${P}/apps/greeter/versions`, { definition: { ...definition, model: "m" } });
  expect(parse(await api.get(`${P}/apps/greeter/export`))).toMatchObject({
    apps: [{ name: "greeter", model: "m", system_prompt: "Greet people." }],
    checks: [{ judge: "{{ expected }}" }],
    cases: [{ id: "hello", input: "Hello", expected: "Is friendly." }],
  });

  const twice = [1, 2].map((seed) => ({ name: "twice", model: "m", seed }));
  await upload("p", suite({ apps: twice }));
  expect(parse(await api.get(`${P}/apps/twice/export`)).apps).toEqual(twice);
  await api.post(`${P}/apps/twice/versions`, { definition: twice[0] });
  expect(parse(await api.get(`${P}/apps/twice/export`)).apps).toEqual([twice[0]]);

  model.handler = ({ index }) => (index === asked ? { toolCalls: [{ name: "order" }] } : "Done.");
  const asked = model.requests.length;
  const schema = { openapi: "3.0.0", paths: { "/orders": { post: { operationId: "order" } } } };
  const ordering = await chat({ definition: { model: "m", apis: [{ ...shop, schema, writes: ["order"] }] } });
  expect(ordering.body).toContain('"sent":false');
  expect(model.requests.map(({ path }) => path)).not.toContain("/v1/orders");

  expect((await api.request("POST", `${P}/apps`, { name: "greeter" })).status).toBe(409);
  await api.post(`${P}/datasets`, { name: "faq" });
  expect(await api.post(`${P}/apps`, { name: "faq" })).toMatchObject({ dataset: "faq cases", version: null });
  expect(await api.get(`${P}/playground/offer`)).toEqual({
    defaultProvider: true,
    providers: ["local"],
    hosts: [new URL(model.url).origin],
    secrets: [],
  });

  const assistant = (name, more) => ({ name, model: "m", tests: [{ steps: [{ prompt: name }] }], ...more });
  const desk = (more) =>
    stringify({ name: "desk", assistants: [assistant("sales"), assistant("repairs", more)] });
  const local = await upload("p", desk({ knowledge: [{ source: { files: "docs" } }] }));
  expect(local.body.error.message).toContain("assistants[1].knowledge[0]");
  expect((await api.request("GET", `${P}/apps/sales`)).status).toBe(404);
  expect((await upload("p", desk())).body.datasets).toMatchObject([
    { name: "desk - sales" },
    { name: "desk - repairs" },
  ]);
  expect(parse(await api.get(`${P}/apps/repairs/export`))).toMatchObject({
    apps: [{ name: "repairs" }],
    cases: [{ input: "repairs" }],
  });
});

test("an app from a file keeps its suite's judge, when it is exported and when the server runs it", async () => {
  const local = await startModelServer(({ inputs }) =>
    inputs ? { embeddings: inputs.map(() => [1, 0]) } : '{"reason": "Kind.", "verdict": "pass"}',
  );
  const usual = await startModelServer(() => "Hello.");
  const providers = { local: { base_url: local.url } };
  const judge = { model: "large", provider: "local", temperature: 0.5, embedding_model: "mini" };
  const suiteOf = (name, checks) => ({
    cases: ["Hi"],
    apps: [{ name, model: "m" }],
    checks,
    judge,
    providers,
  });
  const files = {
    "thumbwheel.yaml": { providers },
    "judged.eval.yaml": suiteOf("judged", [{ judge: "Is kind.", votes: 3 }]),
    "alike.eval.yaml": suiteOf("alike", [{ similar: "Hello." }]),
  };
  const workspace = await createWorkspace({ env: usual.env, files });
  await workspace.run(["run", "judged.eval.yaml", "alike.eval.yaml"]);
  const { api } = await workspace.serve();
  const P = "/api/projects/default";

  const exported = parse(await api.get(`${P}/apps/judged/export`));
  expect.soft(exported.judge).toEqual({ model: "large", provider: "local", temperature: 0.5 });
  expect.soft(exported.providers).toEqual(providers);

  const { id } = await api.post(`${P}/runs`, { app: "alike", dataset: "alike", cache: false });
  await expect.poll(async () => (await api.get(`${P}/runs/${id}`)).status).toBe("finished");
  expect(usual.requests.filter(({ path }) => path.endsWith("/embeddings"))).toEqual([]);
  expect(await api.get(`${P}/runs/${id}`)).toMatchObject({ passed: 1 });
});

test("the form for a case changes only the words that it shows", () => {
  const item = {
    input: "2 + 2",
    expected: 4,
    columns: { a: 1 },
    tags: ["x"],
    checks: [{ regex: "4" }],
    turns: [],
    attachments: [],
  };
  const draft = draftOf(item);

  expect(caseOf(draft, item)).toEqual(item);
  expect(caseOf({ ...draft, turns: [{ ...draft.turns[0], behaviour: "Be kind." }] }, item)).toEqual({
    ...item,
    checks: [{ judge: "Be kind." }, { regex: "4" }],
  });
});

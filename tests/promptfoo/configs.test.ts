import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { startModelServer } from "../support/model-server.ts";
import { createWorkspace, describeOnBothDatabases } from "../support/workspace.ts";
import { CONFIG, isJudging, withConfig } from "./support.ts";

const providers = ["openai:gpt-4o-mini"];

describeOnBothDatabases("a promptfoo config", (database) => {
  test("makes cases from lists, files, scenarios and defaultTest, and keeps their ids", async () => {
    const config = {
      providers,
      prompts: ["{{greeting}} {{name}}{{id}}{{tags}}"],
      assertionTemplates: { polite: { type: "not-contains", value: "Oi", metric: "polite" } },
      defaultTest: { vars: { greeting: "Hi" }, assert: [{ $ref: "#/assertionTemplates/polite" }] },
      tests: [
        { vars: { greeting: ["Oi", "Hey"], name: ["Al", "Bo"] } },
        { vars: { name: "file://names/*.txt" } },
        { vars: { name: "{{first}} {{ unknown }}", first: "x" } },
        { vars: { name: "{{first | upper}}", first: "x", id: 7, tags: "!" }, options: { suffix: "?" } },
        { vars: { name: [{ a: 1 }], question: "q", input: "i" } },
        "file://more.yaml",
      ],
      scenarios: [
        {
          config: [{ vars: { greeting: "Yo" } }, { vars: { greeting: "Ho" } }],
          tests: [{ vars: { name: "Sy" } }],
        },
      ],
    };
    const files = {
      "names/a.txt": "Ann\n",
      "names/b.txt": "Ben",
      "more.yaml": [{ vars: { name: "Mo" } }, { vars: { name: "Mo" } }],
    };
    const { workspace, run, results } = await withConfig(config, { files, database });

    const first = await run();
    const found = await results(first);
    expect(found.map(({ output }) => output)).toEqual([
      ...["Oi Al", "Oi Bo", "Hey Al", "Hey Bo", "Hi Ann", "Hi Ben", "Hi {{first}} {{ unknown }}", "Hi X7!?"],
      ...['Hi [{"a":1}]', "Hi Mo", "Hi Mo", "Yo Sy", "Ho Sy"],
    ]);
    expect(found[0].scores).toMatchObject([{ name: "polite", passed: false }]);
    expect([first.status, first.json.runs[0].failed]).toEqual([1, 2]);

    workspace.write({ [CONFIG]: { ...config, tests: config.tests.toReversed() }, "names/a.txt": "Anna" });
    const second = await run();
    const compared = await workspace.run([
      "compare",
      first.json.runs[0].id,
      second.json.runs[0].id,
      "--json",
    ]);
    expect(compared.json).toMatchObject({ shared: 13, added: 0, edited: 1 });
  });
});

test("every form of prompt is sent as promptfoo sends it", async () => {
  const files = {
    "two.txt": "One {{q}}\r\n---\r\nTwo --- {{q}} ${HOME}\r\n",
    "chat.json": [
      { role: "system", content: "file://system.md" },
      { role: "user", content: "{{q}}" },
    ],
    "system.md": "Be brief.",
    "chat.yaml": "- role: user\n  content: |-\n    Yaml {{q}}\n",
    "loop.json":
      '[{% for n in [1, 2] %}{"role": "user", "content": {{ q | dump }}}{{ "," if not loop.last }}{% endfor %}]',
  };
  const prompts = [
    "file://two.txt",
    "file://chat.*",
    "loop.json",
    { raw: "{{ history | dump }}", label: "history" },
  ];
  const q = 'a "b"\n<c>';
  const tests = [{ vars: { q, history: [{ role: "user", content: "Earlier" }] } }];
  const { model, run } = await withConfig({ providers, prompts, tests }, { files });

  const { status, json } = await run(CONFIG, "--concurrency", "1");

  const user = (content) => ({ role: "user", content });
  expect(status).toBe(0);
  expect(json.runs.map(({ app }) => app).slice(-2)).toEqual([
    "gpt-4o-mini, prompt 5",
    "gpt-4o-mini, history",
  ]);
  const sent = [
    [user(`One ${q}`)],
    [user(`Two --- ${q} \${HOME}`)],
    [{ role: "system", content: "Be brief." }, user(q)],
    [user(`Yaml ${q}`)],
    [user(q), user(q)],
    [user("Earlier")],
  ];
  // Apps run side by side, so their calls have no order.
  expect(model.requests.map(({ messages }) => messages)).toEqual(expect.arrayContaining(sent));
  expect(model.requests).toHaveLength(sent.length);
});

test("each provider gets its own server, key and settings, and no key is stored", async () => {
  const handler = (request) => {
    if (isJudging(request)) return '{"reason": "Fine.", "score": 1, "verdict": "pass"}';
    if (request.path === "/v1/app") return { body: { reply: { text: request.body.message } } };
    return request.body.tools ? { toolCalls: [{ name: "look", arguments: {} }] } : " Hello ";
  };
  const model = await startModelServer(handler);
  const origin = model.url.replace("/v1", "");
  const config = {
    prompts: ["Greet {{who}}"],
    providers: [
      { id: "openai:chat:gpt-4o-mini", transform: "output.trim()", config: { passthrough: { min_p: 0.1 } } },
      {
        id: "openai:o4-mini",
        config: { apiBaseUrl: model.url, apiKey: "{{ env.OWN_KEY }}", temperature: 1 },
      },
      {
        id: "anthropic:messages:claude-3-5-haiku",
        label: "tools",
        config: { tools: [{ name: "look", input_schema: { type: "object" } }], tool_choice: { type: "any" } },
      },
      { "ollama:chat:llama3:8b": { config: { num_predict: 9 } } },
      { id: "azure:chat:mine", config: { apiHost: origin, apiKeyEnvar: "OWN_KEY" } },
      {
        id: `${model.url}/app`,
        config: { body: { message: "{{prompt}}!" }, transformResponse: "json.reply.text" },
      },
      "echo",
    ],
    env: { OLLAMA_BASE_URL: origin },
    defaultTest: { options: { provider: { id: "openai:grader", config: { max_tokens: 50 } } } },
    tests: [{ vars: { who: 'A "B"' }, assert: [{ type: "llm-rubric", value: "Greets" }] }],
  };
  const env = {
    ...model.env,
    ANTHROPIC_BASE_URL: origin,
    ANTHROPIC_API_KEY: "anthropic-secret",
    OWN_KEY: "own-secret",
  };
  const workspace = await createWorkspace({ files: { [CONFIG]: config }, env });

  const { json, stderr } = await workspace.run(["run", CONFIG, "--json"]);

  const names = ["gpt-4o-mini", "o4-mini", "tools", "llama3:8b", "mine", "http", "echo"];
  expect(json.runs, stderr).toMatchObject(names.map((app) => ({ app, passed: 1 })));
  const sent = (name) => model.requests.find(({ body }) => body.model === name);
  expect(sent("gpt-4o-mini").body).toMatchObject({ temperature: 0, max_tokens: 1024, min_p: 0.1 });
  expect(Object.keys(sent("o4-mini").body).sort()).toEqual(["messages", "model"]);
  expect(sent("o4-mini").headers.authorization).toBe("Bearer own-secret");
  expect(sent("claude-3-5-haiku")).toMatchObject({
    headers: { authorization: "Bearer anthropic-secret" },
    body: {
      tool_choice: "required",
      tools: [{ function: { name: "look", parameters: { type: "object" } } }],
    },
  });
  expect(sent("llama3:8b").body.max_tokens).toBe(9);
  expect(sent("mine")).toMatchObject({
    path: expect.stringContaining("/deployments/mine/"),
    headers: { "api-key": "own-secret" },
  });
  expect(sent("grader").body.max_tokens).toBe(50);
  const graded = model.requests.filter(isJudging).map(({ prompt }) => /<answer>\n(.*)\n/.exec(prompt)[1]);
  expect(graded).toEqual(
    expect.arrayContaining([
      "Hello",
      'Greet A "B"!',
      'Greet A "B"',
      expect.stringContaining('"function":{"name":"look"'),
    ]),
  );
  await workspace.run(["convert", CONFIG]);
  const stored = await workspace.query("SELECT * FROM app_versions");
  expect(JSON.stringify(stored) + workspace.read("suite.eval.yaml")).not.toContain("-secret");
});

test("--base-url and --model stand in for every provider and grader", async () => {
  const assert = [{ type: "llm-rubric", value: "Any", provider: "vertex:gemini" }];
  const config = {
    prompts: ["{{q}}"],
    providers: ["bedrock:anthropic.claude-v2:1", "groq:llama"],
    tests: [{ vars: { q: "a" }, assert }, { vars: { q: "b" } }],
  };
  const handler = (request) => (isJudging(request) ? '{"verdict": "pass"}' : "Answer");
  const { model, workspace, run } = await withConfig(config, {
    handler,
    env: { GROQ_API_KEY: "groq-secret" },
  });

  const { json } = await run(CONFIG, "--model", "small");

  expect(json.runs).toMatchObject(Array(2).fill({ passed: 1, unscored: 1 }));
  expect(new Set(model.requests.map(({ body }) => body.model))).toEqual(new Set(["small"]));
  expect(JSON.stringify(model.requests)).not.toContain("groq-secret");

  workspace.write(CONFIG, { prompts: ["Hi"], providers: ["bedrock:any"] });
  expect((await workspace.run(["run", CONFIG])).stderr).toContain(
    'the provider "bedrock" needs BEDROCK_BASE_URL',
  );
});

test("a CSV's __expected cells are assertions, however the file was saved", async () => {
  const rows = [
    [
      "Word",
      "__Expected",
      "__expected2",
      "__threshold",
      "__metric",
      "__metadata:kind[]",
      "__prefix",
      "Expected",
    ],
    ["cat", "cat", "", "", "", "a\\,b, c", ""],
    ["note: x", "note: x", "", "", "", "", ""],
    ["cat", "contains: at", "not-icontains:CAT", "", "", "", ""],
    ["cat", "contains: at", "not-icontains:CAT", "0,5", "", "", ""],
    ["cat", "contains-any:dog, cat", "fn:output.length === 3", "", "shape", "", ""],
    ["cats", "levenshtein:cat", "", "", "", "", ""],
    ["cats", "levenshtein(1):cat", "", "", "", "", ""],
    ["{}", "is-json", "", "", "", "", ""],
    ["00501", "starts-with:Zip 00501", "", "", "", "", "Zip "],
    ["blank", "", "", "", "", "", ""],
  ];
  const csv = `\ufeffMy tests\r\n\r\n${rows.map((cells) => cells.join(";")).join("\r\n")}\r\n`;
  const config = { providers, prompts: ["{{word}}"], tests: "file://tests.csv" };
  const { workspace, run, results } = await withConfig(config, { files: { "tests.csv": csv } });

  const ran = await run();
  const found = await results(ran);

  expect(ran.stderr).toContain('"Expected" is read as a variable. For assertions, name it __expected.');
  const statuses = "passed passed failed passed passed failed passed passed passed unscored";
  expect(found.map(({ status }) => status)).toEqual(statuses.split(" "));
  expect(found[4].scores.map(({ name }) => name).sort()).toEqual(["shape", "shape 2"]);
  await workspace.run(["convert", CONFIG]);
  expect(parse(workspace.read("suite.eval.yaml")).cases[0].tags).toEqual(["kind=a,b", "kind=c"]);
});

test("all that is not supported is named at once, with its line, before any call", async () => {
  const config = `prompts: ["file://prompt.py", "file://gone.txt", "{% if %}"]
providers:
  - python:provider.py
  - { id: openai:gpt-4o, config: { functionToolCallbacks: {} } }
extensions: [file://hooks.js:hook]
tests:
  - assert: [{ type: moderation }, { type: icontain, value: a }, { type: latency }]
  - options: { storeOutputAs: first }
    assert: [{ type: contains, value: "{{ env.MY_TOKEN }}" }, { $ref: "#/nowhere" }]
  - file://tests.csv
`;
  const files = { "tests.csv": "q,__expected,__treshold\na,is-sql,1\n" };
  const { model, workspace, run } = await withConfig(config, { files, env: { MY_TOKEN: "token-secret" } });

  const { status, stderr } = await run();

  expect(status).toBe(2);
  for (const part of [
    "line 1: prompts[0]: a prompt that code gives is not supported",
    'line 1: prompts[1]: no file matches "gone.txt"',
    "line 1: prompts[2]: the Nunjucks template failed",
    'line 3: providers[0]: the provider "python:provider.py" is not supported',
    'line 4: providers[1].config.functionToolCallbacks: the setting "functionToolCallbacks" is not supported',
    'line 5: extensions: "extensions" is not supported',
    'line 7: tests[0].assert[0].type: the assertion "moderation" is not supported',
    'Did you mean "icontains"?',
    'line 7: tests[0].assert[2]: this needs a "threshold"',
    'line 8: tests[1].options.storeOutputAs: "storeOutputAs" is not supported',
    "line 9: tests[1].assert[0]: the Nunjucks template failed: env.MY_TOKEN is a secret",
    'line 9: tests[1].assert[1]: the $ref "#/nowhere" leads nowhere',
    'tests.csv line 2: the assertion "is-sql" is not supported',
    'tests.csv line 2: the column "__treshold" is not supported. Did you mean "__threshold"?',
  ])
    expect(stderr).toContain(part);
  expect(model.requests).toEqual([]);
  expect((await workspace.run(["convert", CONFIG])).status).toBe(2);
  expect(existsSync(workspace.path("suite.eval.yaml"))).toBe(false);
});

test("harmless keys are noted, options are heeded, and no command writes over a file", async () => {
  const config = {
    providers,
    prompts: ["{{q}}{{qq}}"],
    sharing: true,
    evaluateOptions: { repeat: 2 },
    defaultTest: {
      assert: [{ type: "equals", value: "{{expected}}" }],
      options: { transform: "output + '!'" },
    },
    tests: [{ vars: { q: "a", expected: "a!" } }, { vars: { q: "b", expected: "c" } }],
  };
  const { workspace, run } = await withConfig(config, { env: { PROMPTFOO_PASS_RATE_THRESHOLD: "50" } });
  const before = workspace.read(CONFIG);

  const { status, json, stderr } = await run();

  expect([status, json.runs[0].total, json.runs[0].passed]).toEqual([0, 4, 2]);
  expect(stderr).toContain("sharing: this has no effect here");
  expect(stderr).toContain('no test has "qq", so it is left blank. Did you mean "q"?');
  expect((await workspace.run(["convert", CONFIG, "--json"])).json).toMatchObject({
    suites: [{ apps: 1, cases: 2 }],
  });
  expect(parse(workspace.read("suite.eval.yaml")).checks).toEqual([
    { name: "equals", equals: "{{ expected }}", trim: false },
  ]);
  for (const args of [
    ["convert", CONFIG, "--out", CONFIG],
    ["convert", "suite.eval.yaml"],
    ["pull", CONFIG],
  ])
    expect((await workspace.run(args)).status).toBe(2);
  expect(workspace.read(CONFIG)).toBe(before);
});

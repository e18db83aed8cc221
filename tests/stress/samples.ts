// Sound inputs, for the fuzzer to spoil.

export const FILTERS = [
  'helpful < 0.5 and "refund" in input',
  'not (metadata.plan == "pro" or latencyMs >= 1e3) and createdAt > ago("24h")',
  "userId not in ['a', 2, true] and input[0].content contains 'x' and scores[\"a b\"] != -1",
  'day = "2026-03-01" and createdAt <= "2026-03-01 09:30" and error and cost > 0.01 and id = "a"',
];

const chat = [
  { role: "user", content: [{ type: "text", text: "Hi" }] },
  {
    role: "assistant",
    content: "Hello",
    tool_calls: [{ id: "c", function: { name: "f", arguments: "{}" } }],
  },
];

export const CASES = [
  [
    { id: "a", question: "2 + 2", answer: 4, tags: ["sums"], checks: [{ contains: "4" }] },
    { Question: "Why?" },
  ],
  { cases: [{ messages: chat }, { turns: [{ input: "Hi", checks: [{ regex: "a" }] }], attachments: [] }] },
  [
    { inputs: { q: "a" }, outputs: { a: "b" } },
    { vars: { q: "b" }, assert: [{ type: "equals", value: "b" }] },
  ],
];
export const CASE_TABLES = [
  'Title\n\n Question ;expected;tags;checks\r\n"a ""b""\nc";00501;"x, y";"[{""contains"":""a""}]"\r\n\'=1;;;\n',
  'id,messages,ideal\n1,"[{""role"":""user"",""content"":""Hi""}]",Hello\n2,Plain,\n',
];

export const LOGS = [
  [
    { id: "a", createdAt: "2026-03-01T09:30:00Z", input: chat, output: "No.", metadata: { plan: "pro" } },
    { input: "a", output: "b", usage: { prompt_tokens: 1 }, scores: [{ name: "s", value: 1 }], version: 1 },
    { input: "b", app: "desk", steps: [{ kind: "model", name: "m", input: "a", output: "b", latencyMs: 1 }] },
  ],
];
export const LOG_TABLES = [
  'timestamp,input,output,latency,cost,score.helpful,user,metadata\n25/03/2026 09:30,a,b,"1,250",$0.5,true,7,{}\n1772357400,c,d,2,,0.5,,\n2 March 2026,e,f,,,,,\n45000.5,g,h,,,,,\n',
];

export const SUITES = [
  {
    project: "maths",
    cases: [{ question: "2 + 2", expected: "4", checks: [{ equals: "4" }] }],
    apps: [
      { name: "a", model: "m", prompt: "{{ question | upcase }}", examples: [{ input: "1", output: "1" }] },
      {
        name: "b",
        http: { url: "http://127.0.0.1/never-called", body: { q: "{{ input }}" }, output: "a.b" },
      },
      { name: "c", recorded: "expected" },
    ],
    checks: [{ number: "{{ expected }}" }, { extract: "is (.*)", contains_any: ["a"] }, { judge: "Kind." }],
    gate: { min_pass_rate: 0.9 },
  },
];

const assertions = [
  { type: "contains-any", value: ["a", "b"], weight: 2, metric: "words" },
  { type: "not-regex", value: "^a" },
  { type: "is-json", value: { type: "object", required: ["a"] } },
  { type: "llm-rubric", value: "Is about {{ topic }}", threshold: 0.5, provider: "openai:gpt-4o" },
  { type: "assert-set", threshold: 0.5, assert: [{ type: "latency", threshold: 100 }] },
  { type: "javascript", value: "output.length > 1" },
  { $ref: "#/assertionTemplates/short" },
];
export const PROMPTFOO = [
  {
    description: "Topics",
    env: { A: "b" },
    prompts: ["On {{ topic | upper }}{% if a %}!{% endif %}", { label: "chat", raw: JSON.stringify(chat) }],
    providers: ["openai:gpt-4o-mini", { id: "ollama:chat:small", label: "l", config: { temperature: 0 } }],
    assertionTemplates: { short: { type: "levenshtein", value: "a", threshold: 2 } },
    defaultTest: { vars: { a: 1 }, options: { transform: "output.trim()", prefix: "Hi " } },
    tests: [{ description: "d", vars: { topic: ["a", "b"] }, metadata: { a: 1 }, assert: assertions }],
    scenarios: [{ config: [{ vars: { topic: "c" } }], tests: [{ threshold: 1, assert: [assertions[0]] }] }],
    evaluateOptions: { repeat: 2, maxConcurrency: 2 },
  },
  {
    prompts: "file://prompt.txt",
    targets: [
      {
        id: "http",
        config: {
          url: "http://127.0.0.1/never-called",
          body: { q: "{{ prompt }}" },
          transformResponse: "json.a",
        },
      },
    ],
    tests: "file://tests.csv",
  },
];
export const PROMPTFOO_FILES = {
  "prompt.txt": "On {{ topic }}\n---\nOr {{ topic }}",
  "tests.csv": "topic,__expected,__expected2,__metadata:a[],__threshold\na,contains: a,similar(0.8): b,x,1\n",
};

const assistant = {
  name: "help",
  model: "small",
  system_prompt: "Be {{ kind }}.",
  temperature: 0.5,
  knowledge: [{ name: "hours", source: { content: "Nine to five." }, rag_settings: { results_count: 2 } }],
  apis: [{ name: "notes", url: "http://127.0.0.1/never-called", schema: "paths: {}\n", query: { a: "b" } }],
  tests: [{ name: "greets", steps: [{ prompt: "Hi", expected_output: "A greeting." }] }],
};
export const AI_SPECS = [
  { name: "greeter", assistants: [assistant, { model: "b" }] },
  {
    apiVersion: "app.aispec.org/v1alpha1",
    kind: "AIApp",
    metadata: { name: "a" },
    spec: { assistants: [assistant] },
  },
];

const usage = { prompt_tokens: 1, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 0 } };
const delta = (fields, rest) => ({ model: "m", choices: [{ index: 0, delta: fields, ...rest }] });
const call = { type: "function_call", call_id: "c", name: "f", arguments: "{}" };
export const CALLS = [
  {
    api: "chat",
    request: { model: "m", messages: chat, user: "u", metadata: { a: 1 } },
    events: [
      delta({ role: "assistant", content: "東京", reasoning_content: "Hm." }),
      delta({ tool_calls: [{ index: 0, id: "c", function: { name: "f", arguments: '{"a":' } }] }),
      delta({ tool_calls: [{ index: 0, function: { arguments: "1}" } }] }, { finish_reason: "tool_calls" }),
      { choices: [], usage },
    ],
  },
  {
    api: "responses",
    request: { model: "m", instructions: "Be brief.", input: [...chat, call] },
    events: [
      { type: "response.output_text.delta", delta: "Hi" },
      { type: "response.output_item.done", item: call },
      {
        type: "response.completed",
        response: { output: [call], usage: { input_tokens: 1, output_tokens: 1 } },
      },
    ],
  },
];

export const TEMPLATES = [
  '{{ input | default: "a" | upcase }} {% for a in tags %}{{ a.b }}{% endfor %}{% raw %}{{{% endraw %}',
  "{% if input == 'a' %}{{ tags | join: ', ' | truncate: 5 }}{% else %}{{ tags[0] | json }}{% endif %}",
];
export const ANSWERS = [
  '<think>Hm.</think> It is −1,200.50e2 or 3/4. ```json\n{"reason": "a {b}", "verdict": "pass"}\n```',
  '{"needs_tool": "yes", "action": "a"} Write to a@example.com, or pay 4111 1111 1111 1111.',
];
export const PAGES = [
  '<html><head><meta charset="utf-8"><base href="a/"></head><body><h1>A</h1><ol start="2" type="i"><li><a href="b">c</a></li></ol><table><tr><td colspan="2">d</td></tr></table></body></html>',
];

const note = { content: { "application/json": { schema: { $ref: "#/components/schemas/Note" } } } };
export const API_DOCUMENTS = [
  {
    openapi: "3.0.3",
    paths: {
      "/notes/{id}": {
        parameters: [{ $ref: "#/components/parameters/id" }],
        get: {
          operationId: "getNote",
          parameters: [{ name: "q", in: "query", explode: false, schema: { type: "array", items: {} } }],
        },
        put: { summary: "[Save](a) it.", requestBody: { required: true, ...note }, responses: { 200: note } },
      },
    },
    components: {
      parameters: {
        id: { name: "id", in: "path", required: true, schema: { type: "string", pattern: "^\\d" } },
      },
      schemas: {
        Note: {
          allOf: [{ required: ["text"] }],
          properties: {
            count: { type: "integer", minimum: 0, exclusiveMinimum: true, nullable: true, example: 7 },
            text: { oneOf: [{ type: "string", format: "date", minLength: 1 }, { enum: ["b"] }] },
            replies: { type: "array", minItems: 1, items: { $ref: "#/components/schemas/Note" } },
          },
        },
      },
    },
  },
];

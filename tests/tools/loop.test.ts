import { describe, expect, test } from "vitest";
import { goTemplate } from "../../server/apps/agent/go-template.ts";
import { ask, calling, choose, compile, NOTES, startApi } from "./support.ts";

const appAt = ({ url }, agent, api) => ({
  system_prompt: "Be brief.",
  apis: [{ url, schema: NOTES, ...api }],
  agent,
});
const PROMPTED = { tool_calls: "prompted" };
const systemOf = (request) => request.messages[0].content;

describe("with prompted JSON", () => {
  test("triages, repairs a request once, sends it and summarises, with a step for each", async () => {
    const api = await startApi(() => ({ body: [{ text: "Buy milk" }] }));
    const { output, names, steps, model } = await ask(appAt(api, PROMPTED), [
      `Sure!\n\`\`\`json\n${choose("listNotes")}\n\`\`\``,
      '{"limit": 99, "sort": "new"}',
      '{"q": "milk & eggs", "limit": "5", "api_key": null}',
      choose("answer"),
      "You need milk.",
    ]);

    expect(output).toBe("You need milk.");
    expect(api.lines()).toEqual(["GET /notes?q=milk%20%26%20eggs&limit=5"]);
    expect(names).toEqual(["triage", "request", "repair", "listNotes", "triage", "summary"]);
    expect(steps[0]).toMatchObject({
      usage: { inputTokens: 10 },
      attributes: { rationale: "It needs listNotes." },
    });
    expect(model.requests[2].prompt).toContain(
      "q is missing; sort is not a known field; limit must be <= 50",
    );
    expect(steps[3]).toMatchObject({
      input: { q: "milk & eggs" },
      output: [{ text: "Buy milk" }],
      attributes: { sent: true, status: 200, request: { method: "GET" } },
    });
    expect(model.requests[1].body.response_format.json_schema.schema.required).toEqual(["q"]);
    expect(model.requests[4].prompt).toContain("Buy milk");
    expect(model.requests[4].body.response_format).toBeUndefined();
  });

  test("sends nothing where the repair is wrong too, and has the failure explained", async () => {
    const api = await startApi();
    const { names, calls, model } = await ask(appAt(api, PROMPTED), [choose("listNotes"), "{}", "No idea."]);

    expect(api.requests).toEqual([]);
    expect(names).toEqual(["triage", "request", "repair", "listNotes", "summary"]);
    expect(calls[0]).toMatchObject({ error: expect.stringContaining("schema"), attributes: { sent: false } });
    expect(systemOf(model.requests[3])).toContain("A tool failed");
  });

  test.each(["answer", "ask", "decline"])("can %s without a tool", async (action) => {
    const { names, output } = await ask(appAt(await startApi(), PROMPTED), [choose(action), "Words."]);
    expect([names, output]).toEqual([["triage", action], "Words."]);
  });

  test("is an error where the model twice names no action", async () => {
    const { error } = await ask(appAt(await startApi(), PROMPTED), ["Hm.", choose("fly")]);
    expect(error).toContain("asked twice to choose an action");
  });

  test("does without constrained JSON where the server refuses it", async () => {
    const { output } = await ask(appAt(await startApi(), PROMPTED), ({ body, index }) => {
      if (body.response_format) return { status: 400, error: { message: "response_format is unknown" } };
      return index === 1 ? choose("answer") : "Hello.";
    });
    expect(output).toBe("Hello.");
  });

  test("uses the AI Spec's prompts, and reads its form of a choice", async () => {
    const api = await startApi(({ url }) => ({ status: url.endsWith("2") ? 404 : 200, body: "text" }));
    const app = {
      ...appAt(api, undefined, {
        operations: ["getNote", "listNotes"],
        request_prep_template: "Fill in {{.Schema}}",
        response_success_template: "Cheer.",
        response_error_template: "Apologise.",
      }),
      is_actionable_template:
        "{{ range $i, $t := .Tools -}}\n {{ $i }}. {{ $t.ToolType }} {{ $t.Name }} ({{ .Description }}) {{ end }}",
    };
    const getting = (id) => [
      '{"needs_tool":"yes","api":"getNote","justification":"Why not."}',
      `{"id":${id}}`,
      '{"needs_tool":"no","api":"getNote"}',
    ];

    const found = await ask(app, getting(1));
    expect(found.model.requests.map(systemOf)).toEqual([
      "Be brief.\n\n0. api listNotes (List notes.) 1. api getNote (Read a note.) ",
      expect.stringMatching(/^Be brief.\n\nFill in \{.*"id"/),
      expect.any(String),
      "Be brief.\n\nCheer.",
    ]);
    expect(found.calls[0].attributes.rationale).toBe("Why not.");
    expect(systemOf((await ask(app, getting(2))).model.requests[3])).toBe("Be brief.\n\nApologise.");
  });
});

describe("with native tool calls", () => {
  test("makes several calls, repairs one, and streams only the answer", async () => {
    const api = await startApi();
    const pieces = [];
    const delta = (content, finish_reason = null) => ({
      choices: [{ index: 0, delta: { content }, finish_reason }],
    });
    const { output, names, model, calls } = await ask(
      appAt(api),
      [
        {
          text: "Let me look.",
          toolCalls: [
            { name: "getNote", arguments: { id: "a b" } },
            { name: "listNotes", arguments: "{" },
          ],
        },
        calling("listNotes", { q: "x" }),
        choose("answer"),
        { events: [delta("All "), delta("well.", "stop")] },
      ],
      { onText: (text) => pieces.push(text) },
    );

    expect(api.lines()).toEqual(["GET /notes/a%20b", "GET /notes?q=x"]);
    expect(names).toEqual(["triage", "getNote", "repair", "listNotes", "triage", "summary"]);
    expect(model.requests[1].messages.slice(-2)).toEqual([
      { role: "tool", tool_call_id: "call_0_0", content: '{"ok":true}' },
      { role: "tool", tool_call_id: "call_0_1", content: expect.stringContaining("not valid") },
    ]);
    expect(calls[0].attributes.rationale).toBe("Let me look.");
    expect([output, pieces.join("")]).toEqual(["All well.", "All well."]);
    expect(model.requests.map(({ body }) => Boolean(body.stream))).toEqual([false, false, false, true]);
  });

  test("takes words after a result for the answer", async () => {
    const { output, names } = await ask(appAt(await startApi()), [
      calling("getNote", { id: "1" }),
      "It is fine.",
    ]);
    expect([output, names]).toEqual(["It is fine.", ["triage", "getNote", "triage"]]);
  });

  test.each([
    ["refuses", { status: 400, error: { message: "this model does not support tools" } }],
    ["ignores", "I have no tools."],
  ])("gives way to prompted JSON where the server %s tools", async (_, refusal) => {
    const api = await startApi();
    const prompted = [choose("getNote"), '{"id":"1"}', choose("answer")];
    const { output } = await ask(appAt(api), ({ body }) =>
      body.tools ? refusal : body.response_format ? prompted.shift() : "Read.",
    );
    expect([output, api.lines()]).toEqual(["Read.", ["GET /notes/1"]]);
  });
});

describe("the loop is bounded", () => {
  const endless = ({ body, index }) => (body.tools ? calling("getNote", { id: `${index}` }) : "So far.");

  test("in steps", async () => {
    const api = await startApi();
    const { output, steps, model } = await ask(appAt(api, { max_steps: 2 }), endless);
    expect([output, api.requests.length]).toEqual(["So far.", 2]);
    expect(steps.at(-2)).toMatchObject({ name: "stopped", output: "The limit of 2 tool uses was reached." });
    expect(systemOf(model.requests.at(-1))).toContain("unfinished");
  });

  test("in cost, which it must know", async () => {
    const api = await startApi();
    const app = appAt(api, { max_cost: 0.25 });
    // Ten cents a call.
    await ask(app, endless, { prices: { any: { input: 10_000, output: 0 } } });
    expect(api.requests).toHaveLength(2);
    expect((await ask(app, endless)).error).toContain('"max_cost" cannot be held');
  });

  test("in time", async () => {
    const { error } = await ask(appAt(await startApi(), { max_seconds: 0.05 }), () => new Promise(() => {}));
    expect(error).toContain("No answer within 0.05 s");
  });

  test("where the model repeats itself, unless a change came between", async () => {
    const api = await startApi();
    const read = calling("getNote", { id: "1" });
    const replies = [read, calling("addNote", { body: { text: "x" } }), read, read];
    const { names } = await ask(appAt(api), replies);
    expect(api.lines()).toEqual(["GET /notes/1", "GET /notes/1"]);
    expect(names.slice(-2)).toEqual(["stopped", "summary"]);
  });
});

test("a large response is cut down for the model, says so, and stays whole in the log", async () => {
  const notes = Array.from({ length: 80 }, (_, id) => ({
    id,
    self: "http://x/1",
    text: "word ".repeat(60),
    due: null,
  }));
  const paging = { nextPageToken: "t".repeat(130), _links: { next: "/notes?cursor=2" } };
  const api = await startApi(() => ({ body: { notes, total: 80, ...paging } }));
  const { calls, model } = await ask(appAt(api, { max_response_length: 1500 }), [
    calling("listNotes", { q: "" }),
  ]);

  const shown = JSON.parse(model.requests[1].prompt);
  expect(model.requests[1].prompt.length).toBeLessThanOrEqual(1500);
  expect(shown).toEqual(calls[0].output);
  expect([shown.total, Object.keys(shown.notes[0]), shown.notes.at(-1)]).toEqual([
    80,
    ["id", "text"],
    "… 68 more not shown",
  ]);
  expect(shown).toMatchObject(paging);
  expect(calls[0].attributes.response.notes).toEqual(notes);
});

test.each([
  ["{{ if .Tools }}x{{ end }}", "Tools", "{{ if .Tools }} is not supported"],
  ["{{ range .Tools }}{{ .Config }}{{ end }}", "Tools", "{{ .Config }} is not supported"],
  ["{{ range .Tools }}", "Tools", "has no {{ end }}"],
  ["{{ .Message }}", "Schema", "It may use only {{ .Schema }}"],
  ["{{ .Schema }}", "nothing", "has no variables"],
])("the template %s is refused by name", (source, variable, message) => {
  expect(() => goTemplate(source, variable)).toThrow(message);
});

test("settings that contradict each other are named", async () => {
  const api = { url: "http://127.0.0.1", schema: NOTES };
  await expect(compile({ apis: [api, api] })).rejects.toThrow('two actions are named "listNotes"');
  await expect(compile({ apis: [api], tools: [{ name: "x" }] })).rejects.toThrow('either this or "apis"');
  await expect(
    compile({ apis: [api], is_actionable_template: "x", agent: { tool_calls: "native" } }),
  ).rejects.toThrow("need prompted");
});

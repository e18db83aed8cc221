import { describe, expect, test } from "vitest";
import { jsonl, read, refusal } from "./support.ts";

const ROWS = [
  { question: "2 + 2", answer: "4", user: { id: 1, likes: ["red"] } },
  { question: "Zürich?", answer: ["yes", "ja"], tags: ["places"] },
];

describe("layouts", () => {
  test.each([
    ["cases.json", JSON.stringify(ROWS)],
    ["cases.json", JSON.stringify({ id: "sums", tags: ["a"], data: ROWS, authors: ["b"] }, null, 2)],
    ["cases.json", JSON.stringify({ maths: ROWS })],
    ["cases.json", jsonl(...ROWS)],
    ["cases.JSONL", `\ufeff${jsonl(...ROWS).replaceAll("\n", "\r\n\r\n")}`],
    ["cases.jsonl", JSON.stringify(ROWS, null, 2)],
    ["cases.jsonl", ROWS.map((row) => JSON.stringify(row, null, 2)).join("\n")],
    ["cases.yaml", ROWS.map((row) => `- ${JSON.stringify(row)}`).join("\n")],
    ["cases.yaml", ["# Sums", ...ROWS.map((row) => `- ${JSON.stringify(row)}`)].join("\r")],
    ["cases.yml", `cases: ${JSON.stringify(ROWS)}`],
  ])("%s %#", async (name, content) => {
    expect((await read(name, content)).cases).toEqual((await read("cases.jsonl", jsonl(...ROWS))).cases);
  });

  test.each([
    ["cases.jsonl", '{"id": 9007199254740993, "input": 9007199254740993, "n": 3}'],
    ["cases.json", '[{"id": 9007199254740993, "input": 9007199254740993, "n": 3}]'],
    ["cases.yaml", "- id: 9007199254740993\n  input: 9007199254740993\n  n: 3"],
  ])("long numbers keep their digits in %s", async (name, content) => {
    const digits = "9007199254740993";
    expect((await read(name, content)).cases).toMatchObject([
      { id: digits, input: digits, columns: { n: 3 } },
    ]);
  });

  test("YAML keeps zeros as typed", async () => {
    const { cases } = await read(
      "cases.yaml",
      "- input: 00501\n  expected: 1.50\n  checks: [{ equals: 007 }]",
    );
    expect(cases).toMatchObject([{ input: "00501", expected: "1.50", checks: [{ equals: "007" }] }]);
  });

  test("a long list is read whole, in order", async () => {
    const inputs = Array.from({ length: 3000 }, (_, n) => `${n} 😀 ${"é".repeat(n % 90)}`);
    const { cases } = await read("cases.json", JSON.stringify(inputs.map((input) => ({ input }))));
    expect(cases.map(({ input }) => input)).toEqual(inputs);
  });
});

describe("faults name their line", () => {
  const deep = `${"[".repeat(200)}${"]".repeat(200)}`;
  test.each([
    ["cases.jsonl", '{"input": "a"}\n{"input": \n{"input": "c"}', /^cases.jsonl line 2 is not valid JSON/],
    ["cases.jsonl", `{"input": ${deep}}`, /^cases.jsonl line 1 .*limit of 100 levels/],
    ["cases.json", `[\n{"input": ${deep}}]`, /^cases.json line 2 .*limit of 100 levels/],
    ["cases.json", '[\n{"input": "a"}\n{"input": "b"}]', /^cases.json line 3 is not valid JSON/],
    ["cases.json", '[\n{"input": "a"},', /^cases.json ends at line 2, before its JSON does/],
    ["cases.json", '[\n"a",\n{\n"input": "b",\n"checks": 1}]', /^cases.json line 3, column "checks"/],
    [
      "cases.json",
      '{"cases": [\n"a",\n{\n"input": "b",\n"checks": 1}]}',
      /^cases.json line 3, column "checks"/,
    ],
    ["cases.json", JSON.stringify({ train: ROWS, test: ROWS }), /several lists: "train", "test"/],
    ["cases.json", '{"question": {"0": "a", "1": "b"}, "answer": {"0": 1, "1": 2}}', /column by column/],
    ["cases.json", "[]", /^cases.json has no cases/],
    [
      "cases.yaml",
      "cases:\n  - a\n  - answer: 4",
      /^cases.yaml line 3, column "input": the case has no input/,
    ],
    ["cases.yaml", "What is 2 + 2?\nAnd 3 + 3?", /holds text, not a list/],
  ])("%s %#", async (name, content, message) => {
    expect(await refusal(name, content)).toMatch(message);
  });
});

describe("other tools' files", () => {
  const system = { role: "system", content: "Be brief." };
  const user = { role: "user", content: "2 + 2?" };
  const answer = { role: "assistant", content: "4" };
  const call = { id: "call_1", type: "function", function: { name: "add", arguments: '{"a":2}' } };

  test.each([
    [
      "OpenAI Evals",
      { input: [system, user], ideal: ["4", "four"] },
      { input: [system, user], expected: ["4", "four"] },
    ],
    [
      "a fine-tuning chat",
      { messages: [system, user, answer], tools: [] },
      { input: [system, user], expected: "4", columns: { tools: [] } },
    ],
    [
      "a chat that awaits its answer",
      { messages: [user, answer, user] },
      { input: [user, answer, user], expected: null },
    ],
    ["a bare chat", [user, answer], { input: [user], expected: "4" }],
    [
      "a chat that ends in a tool call",
      { messages: [user, { role: "assistant", tool_calls: [call] }] },
      { input: [user], expected: { tool_calls: [call] } },
    ],
    [
      "ShareGPT",
      {
        system: "Be brief.",
        conversations: [
          { from: "human", value: "2 + 2?" },
          { from: "gpt", value: "4" },
        ],
      },
      { input: [system, user], expected: "4" },
    ],
    [
      "ShareGPT with tools",
      {
        conversations: [
          { from: "human", value: "2 + 2?" },
          { from: "function_call", value: '{"name": "add", "arguments": {"a": 2}}' },
          { from: "observation", value: "4" },
          { from: "gpt", value: "Four" },
        ],
      },
      {
        input: [user, { role: "assistant", tool_calls: [call] }, { role: "tool", tool_call_id: "call_1" }],
        expected: "Four",
      },
    ],
    [
      "Langfuse",
      { id: "c1", status: "ACTIVE", input: { q: "2 + 2?" }, expectedOutput: "4", metadata: null },
      { id: "c1", input: { q: "2 + 2?" }, expected: "4", columns: { status: "ACTIVE" } },
    ],
    [
      "LangSmith",
      { inputs: { question: "2 + 2?", context: "sums" }, outputs: { output: "4" }, split: "test" },
      { input: "2 + 2?", expected: "4", columns: { context: "sums", split: "test" } },
    ],
    [
      "LangSmith with keys of its own",
      { inputs: { a: 2, b: 2 }, outputs: null },
      { input: { a: 2, b: 2 }, expected: null },
    ],
    [
      "Braintrust",
      { id: "b1", input: "2 + 2?", expected: 4, metadata: { level: 1 }, tags: null },
      { id: "b1", input: "2 + 2?", expected: 4, columns: { metadata: { level: 1 } }, tags: [] },
    ],
  ])("%s", async (_, row, expected) => {
    expect((await read("cases.jsonl", jsonl(row))).cases).toMatchObject([expected]);
  });
});

test("a line of JSONL that is a list of values is one case", async () => {
  const pairs = [
    ["2 + 2", "4"],
    ["3 + 3", "6"],
  ];
  const { cases } = await read("cases.jsonl", jsonl(...pairs));
  expect(cases.map(({ input }) => input)).toEqual(pairs);
});

import { describe, expect, test } from "vitest";
import { inspectCaseFile } from "../../server/datasets/reading/inspect.ts";
import { jsonl, read, readInline, refusal, saved } from "./support.ts";

const idsOf = ({ cases }) => cases.map(({ id }) => id);

describe("columns", () => {
  const TWO_INPUTS = "question,prompt,Ground Truth\na,b,c\n";

  test("expected_answer is recognised, and never silently gives way to an answer column", async () => {
    expect((await read("cases.csv", "input,Expected answer\na,b\n")).cases[0].expected).toBe("b");
    expect(await refusal("cases.csv", "input,expected_answer,answer\na,b,c\n")).toContain(
      '"expected_answer", "answer"',
    );
  });

  test("a table without a header does not lose its first case unseen", async () => {
    for (const rows of [
      "Where is my order?,Shipped\nHello,Hi\n",
      "5 - 8,-3\n1 + 1,2\n",
      "I want my money back.\nHello\n",
    ])
      expect(await refusal("cases.csv", rows)).toMatch(/seems to have no header.*Put a row above it/);
    const survey = await read("cases.csv", "What did you ask?\nHello\n", { input: "What did you ask?" });
    expect([survey.count, survey.notes]).toEqual([1, [expect.stringContaining("is no case")]]);
    expect((await read("cases.csv", "country,2024,Is it new?\nPeru,3,no\n")).notes).toEqual([]);
    expect((await read("cases.csv", "Why not?,1\n", { header: ["input", "expected"] })).count).toBe(1);
  });

  test("two recognised columns are a choice, in the words of where it is made", async () => {
    const ask = (remedies) => refusal("cases.csv", TWO_INPUTS, { remedies });
    expect(await ask("suite")).toMatch(
      /could be the input: "question", "prompt".*file: cases.csv, input: question/,
    );
    expect(await ask("flags")).toContain("with --input question.");
    expect(await ask("screen")).toContain('under "Input".');
    expect(await refusal("cases.csv", "input,answer,target\na,b,c\n")).toContain(
      "could be the expected answer",
    );
    await expect(readInline([{ question: "a" }, { prompt: "b" }])).rejects.toThrow(
      'Rename the right one to "input"',
    );
  });

  test("the user's choice, or the exact name, settles it", async () => {
    expect(await read("cases.csv", TWO_INPUTS, { input: "Prompt" })).toMatchObject({
      names: { input: "prompt", expected: "Ground Truth" },
      columns: ["question"],
      cases: [{ input: "b", expected: "c", columns: { question: "a" } }],
    });
    expect((await read("cases.csv", "question,Input\na,b\n")).cases[0].input).toBe("b");
    expect((await read("cases.csv", "input,target\na,b\n", { expected: "" })).cases[0]).toMatchObject({
      expected: null,
      columns: { target: "b" },
    });
    expect(await refusal("cases.csv", TWO_INPUTS, { input: "promt" })).toContain('Did you mean "prompt"?');
  });

  test("a column named like a field that another fills is kept under a new name", async () => {
    const { cases } = await read("cases.csv", "key,id,instruction,input\nk,7,Sum,1 2\n", {
      id: "key",
      input: "instruction",
    });
    expect(cases).toMatchObject([
      { id: "k", input: "Sum", columns: { original_id: "7", original_input: "1 2" } },
    ]);
  });

  test("rows may spell a column differently, lack it, or be bare text", async () => {
    const source = await readInline([
      "a",
      { question: "b" },
      { " Question": "c", " hint ": 1 },
      { hint: 2 },
      null,
    ]);
    expect(source.cases.map(({ input }) => input)).toEqual(["a", "b", "c", null]);
    expect(source.columns).toEqual(["hint"]);
    expect(source.notes).toEqual(['1 case has a blank "question", starting at suite.yaml line 6.']);
  });

  test("turns may be bare inputs", async () => {
    const { cases, names } = await readInline([
      { turns: ["Hi", { input: "Bye", checks: [{ contains: "bye" }] }] },
    ]);
    expect(cases[0].turns).toEqual([{ input: "Hi" }, { input: "Bye", checks: [{ contains: "bye" }] }]);
    expect(names).toEqual({});
  });

  test("a preview gives the candidates instead of refusing", async () => {
    expect(await inspectCaseFile(saved(`Sums\n${TWO_INPUTS}`), { name: "cases.csv" })).toEqual({
      format: "csv",
      sheets: [],
      columns: ["question", "prompt", "Ground Truth"],
      mapping: { expected: "Ground Truth" },
      candidates: { input: ["question", "prompt"] },
      rows: [{ question: "a", prompt: "b", "Ground Truth": "c" }],
      count: 1,
      notes: ['Skipped cases.csv line 1 as a title above the header: "Sums".'],
    });
  });
});

describe("ids", () => {
  test("never change, as they are stored", async () => {
    const rows = ["2 + 2", { input: "a", topic: "x" }, { input: "a", topic: "x" }, { topic: "y" }];
    expect(idsOf(await readInline(rows))).toMatchInlineSnapshot(`
      [
        "b9de4d25593d",
        "a288076caf73",
        "a288076caf73-2",
        "1a227555adce",
      ]
    `);
  });

  test("come from the input alone, whatever the order, the answer or the format", async () => {
    const first = await read("a.csv", 'question,answer,hint\n42,1,x\n"Zürich\r\nBern",2,y\n');
    const second = await read("b.jsonl", jsonl({ input: "Zu\u0308rich\nBern ", expected: 9 }, { input: 42 }));
    expect(idsOf(second).reverse()).toEqual(idsOf(first));
  });

  test("come from every column but the answer where inputs are shared", async () => {
    const first = await readInline([{ input: "a", n: 1, m: 0, expected: "x" }, { input: "a", n: 2 }, "a "]);
    const second = await readInline(["a ", { n: 2, input: "a" }, { m: 0, n: 1, input: "a", expected: "y" }]);
    expect(idsOf(second).reverse()).toEqual(idsOf(first));
    expect(idsOf(first).join()).not.toContain("-");
  });

  test("a derived id never takes one that a row gives", async () => {
    const [id] = idsOf(await readInline(["a"]));
    expect(new Set(idsOf(await readInline(["a", { id, input: "b" }]))).size).toBe(2);
  });

  test("a repeated id names both rows", async () => {
    expect(await refusal("cases.csv", "ID,input\n7,a\n8,b\n 7,c\n")).toBe(
      'cases.csv line 4: the id "7" is already used at cases.csv line 2. Give each case its own id.',
    );
    await expect(readInline([{ id: "x".repeat(129), input: "a" }])).rejects.toThrow("up to 128 characters");
  });
});

test("a displaced column never takes the place of another", async () => {
  const content = "key,id,original_id,input\nk,7,8,Sum\n";
  expect(await refusal("cases.csv", content, { id: "key" })).toContain('"id" as "original_id"');
});

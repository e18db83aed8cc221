import { buffer, text } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openArchive } from "../../server/datasets/reading/formats/xlsx/archive.ts";
import { exportCases } from "../../server/datasets/writing/export-cases.ts";
import { EXPORT_FORMATS, writeRows } from "../../server/datasets/writing/write-rows.ts";
import { jsonl, read, readInline, saved } from "./support.ts";

const AWKWARD = [
  ...[
    "=1+1",
    "+x",
    "-x",
    "@x",
    "-48",
    "'=1",
    "''-48",
    "'",
    " =1",
    "\tx",
    "00501",
    "42",
    "1.50",
    "1e3",
    "true",
    "null",
  ],
  ...[
    '"quoted"',
    '{"a": 1}',
    '["a", "b"]',
    "[1]",
    '[{"role": "user"}]',
    "['a']",
    "{",
    " padded ",
    "a\nb",
    "a\r\nb",
    "a\r",
  ],
  ...[
    "a,b;c|d",
    "\u0000",
    "\ud83d",
    "😀 東京",
    "\ufeffx",
    "_x000D_",
    "<b>&amp;",
    "# Total",
    "answer",
    "",
    " ",
  ],
];
const anyText = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.array(fc.constantFrom(...AWKWARD), { maxLength: 3 }).map((parts) => parts.join("")),
  fc.string({ unit: "binary", maxLength: 8 }),
);
const filledText = anyText.filter((value) => value.trim() !== "");
const scalar = fc.oneof(
  anyText,
  fc.integer(),
  fc.integer().map((n) => n / 8),
  fc.boolean(),
  fc.constant(null),
);
const anyValue = fc.oneof(
  scalar,
  fc.array(scalar, { maxLength: 3 }),
  fc.dictionary(anyText, scalar, { maxKeys: 2, noNullPrototype: true }),
);
const some = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 2 });
const record = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const chat = some(record({ role: fc.constantFrom("user", "assistant"), content: anyText }), 1);
const checks = some(fc.oneof(record({ contains: filledText }), record({ equals: anyValue })));

/** Each dataset draws its kinds of value once, so that there are columns of plain text as well as mixed ones. */
const datasets = fc
  .tuple(
    fc.constantFrom(filledText, fc.oneof(filledText, chat), fc.oneof(filledText, fc.integer(), some(scalar))),
    fc.constantFrom(anyText, fc.oneof(anyText, some(anyText, 1)), anyValue),
    fc.uniqueArray(
      fc.constantFrom("context", "prompt", "target", "2024", "=sum", "n (json)", "a, b", "__proto__"),
      { maxLength: 3 },
    ),
    fc.constantFrom(anyText, anyValue),
    fc.boolean(),
  )
  .chain(([input, expected, names, cell, isDense]) => {
    const fields = {
      input,
      expected,
      tags: some(anyText),
      checks,
      turns: some(record({ input: anyValue, checks }, ["input"])),
    };
    const others = Object.fromEntries(names.map((name) => [name, cell]));
    const row = record({ id: filledText, ...fields, ...others }, [
      "input",
      "expected",
      ...(isDense ? names : []),
    ]);
    return fc.uniqueArray(row, { minLength: 1, maxLength: 6, selector: (item) => item.id?.trim() ?? item });
  });

async function* each(rows) {
  yield* rows;
}

describe.each(EXPORT_FORMATS)("%s", (format) => {
  const reread = async (source, options) =>
    read(`cases.${format}`, await buffer(exportCases(format, source, options)));

  test("export then import is lossless", async () => {
    const isLossless = fc.asyncProperty(datasets, fc.boolean(), async (rows, omitDerivedIds) => {
      const source = await readInline(rows);
      expect((await reread(source, { omitDerivedIds })).cases).toEqual(source.cases);
    });
    await fc.assert(isLossless, { seed: 7, numRuns: 100 });
  });

  test("an imported chat is not split again under its own name", async () => {
    const says = (role) => ({ role, content: role });
    const source = await read(
      "chats.jsonl",
      jsonl({ messages: [says("user"), says("assistant"), { role: "assistant" }] }),
    );
    expect((await reread(source, { ownNames: true })).cases).toEqual(source.cases);
  });

  test("a failure to fetch the rows fails the stream", async () => {
    async function* failing() {
      yield { a: 1 };
      throw new Error("the database went away");
    }
    await expect(buffer(writeRows(format, ["a"], failing()))).rejects.toThrow("the database went away");
  });
});

test("a line per case, with other columns beside the case's own", async () => {
  const source = await readInline([
    { id: "a", question: "3 - 1", answer: "2", level: 1, tags: ["easy", "sums"] },
    { id: "b", question: "1 - 3", level: "hard" },
  ]);
  expect(await text(exportCases("jsonl", source))).toBe(
    '{"id":"a","input":"3 - 1","expected":"2","level":1,"tags":["easy","sums"]}\n' +
      '{"id":"b","input":"1 - 3","expected":null,"level":"hard"}\n',
  );
  expect(await text(exportCases("csv", source))).toBe(
    'id,input,expected,level (json),tags\na,3 - 1,2,1,"easy, sums"\nb,1 - 3,,hard,\n',
  );
});

test("a user's own file is written back as it was, with ids only once they are needed", async () => {
  const content = 'question,answer,topic\n49 - 97,-48,sums\n"Add 1,200",,\nAgain,1,a\nAgain,1,a\n';
  const source = await read("cases.csv", content);
  const options = { ownNames: true, omitDerivedIds: true };
  expect(await text(exportCases("csv", source, options))).toBe(content);

  const edited = {
    ...source,
    batches: () => each([source.cases.with(0, { ...source.cases[0], input: "1 - 2" })]),
  };
  expect(await text(exportCases("csv", edited, options))).toContain(
    `id,question,answer,topic\n${source.cases[0].id},1 - 2,`,
  );
});

describe("a cell that a spreadsheet would run stays text", () => {
  const rows = ["=1+1", "+x", "-x", "@x", "-48"].map((a) => ({ a }));

  test("csv", async () => {
    expect(await text(writeRows("csv", ["a"], each(rows)))).toBe("a\n'=1+1\n'+x\n'-x\n'@x\n-48\n");
  });

  test("xlsx", async () => {
    const archive = await openArchive(saved(await buffer(writeRows("xlsx", ["a"], each(rows)))), "book.xlsx");
    const xml = await text(archive.read("xl/worksheets/sheet1.xml"));
    expect(xml.match(/t="inlineStr"/g)).toHaveLength(6);
    expect(xml).toContain(">=1+1</t>");
  });
});

test("a text too long for a spreadsheet's cell is refused, not cut", async () => {
  const stream = writeRows("xlsx", ["context"], each([{ context: "x".repeat(40_000) }]));
  await expect(buffer(stream)).rejects.toThrow(/^Row 2, column "context" is longer .* jsonl or csv/);
});

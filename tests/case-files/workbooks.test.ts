import { expect, test } from "vitest";
import { inspectCaseFile } from "../../server/datasets/reading/inspect.ts";
import { read, refusal, saved, workbook } from "./support.ts";

const TABLE = [
  ["Question", "Answer"],
  ["2 + 2", "4"],
];

test("several sheets are a choice, and their names are listed", async () => {
  const book = await workbook({ Notes: [["Read me"]], Cases: TABLE });
  expect(await refusal("book.xlsx", book, { remedies: "flags" })).toBe(
    'book.xlsx has several sheets: "Notes", "Cases". Choose one with --sheet NAME.',
  );
  expect(await refusal("book.xlsx", book, { sheet: "Data" })).toBe(
    'book.xlsx has no sheet "Data". Its sheets are "Notes", "Cases".',
  );
  expect((await read("book.xlsx", book, { sheet: "cases" })).cases).toMatchObject([
    { input: "2 + 2", expected: "4" },
  ]);

  const preview = (sheet) => inspectCaseFile(saved(book), { name: "book.xlsx", sheet });
  expect(await preview()).toMatchObject({ format: "xlsx", sheets: ["Notes", "Cases"], rows: [] });
  expect(await preview("Cases")).toMatchObject({ sheet: "Cases", mapping: { input: "Question" }, count: 1 });
});

test("empty and hidden sheets are no choice", async () => {
  const book = await workbook({ Lists: [["a"]], Sheet2: [], Cases: TABLE }, { hidden: ["Lists"] });
  expect((await read("book.xlsx", book)).count).toBe(1);
});

test("cells of every type become text", async () => {
  const formats = ["00000", "0.0%", "dd/mm/yyyy", "h:mm", "$#,##0", "[h]:mm"];
  const cells = {
    "00501": 's="1"><v>501</v>',
    "12.5%": 's="2"><v>0.125</v>',
    "2024-03-05": 's="3"><v>45356</v>',
    "2024-03-05 18:00:00": 's="3"><v>45356.75</v>',
    "06:00:00": 's="4"><v>0.25</v>',
    "1200.5": 's="5"><v>1200.5</v>',
    "36:00:00": 's="6"><v>1.5</v>',
    "0.3": "><f>0.1+0.2</f><v>0.30000000000000004</v>",
    "0.0000001": "><v>1E-7</v>",
    "9007199254740993": "><v>9007199254740993</v>",
    TRUE: 't="b"><v>1</v>',
    "#N/A": 't="e"><v>#N/A</v>',
    "東京 & a\rb": 't="s"><v>0</v>',
  };
  const strings = "<si><r><t>東京</t></r><r><t> &amp; a_x000D_b</t></r><rPh><t>トウキョウ</t></rPh></si>";
  const rows = [["input"], ...Object.values(cells).map((xml) => [{ xml }])];
  const { cases } = await read("book.xlsx", await workbook({ Cases: rows }, { formats, strings }));
  expect(cases.map(({ input }) => input)).toEqual(Object.keys(cells));
});

test("a title, notes and a cell merged over several rows", async () => {
  const rows = [
    ["Sums"],
    [],
    ["topic", "question"],
    ["adding", "1 + 1"],
    ["", "2 + 2"],
    [],
    ["Checked in spring"],
  ];
  const after = '<mergeCells><mergeCell ref="A1:B1"/><mergeCell ref="A4:A5"/></mergeCells>';
  const { cases, notes } = await read("book.xlsx", await workbook({ Cases: rows }, { after }));
  expect(cases.map(({ input, columns }) => [input, columns.topic])).toEqual([
    ["1 + 1", "adding"],
    ["2 + 2", "adding"],
  ]);
  expect(notes).toEqual([
    expect.stringContaining("row 1 as a title"),
    expect.stringContaining("row 7 as notes"),
  ]);
});

test("a formula that was never worked out is not taken for a blank", async () => {
  const book = await workbook({ Cases: [TABLE[0], ["2 + 2", { xml: 'r="B2"><f>2+2</f><v/>' }]] });
  expect(await refusal("book.xlsx", book)).toMatch(
    /^book.xlsx row 2: the formula in cell B2 has no saved result/,
  );
});

test("a file that is no workbook, or is cut short", async () => {
  const book = await workbook({ Cases: TABLE });
  for (const content of ["question\na", book.subarray(0, 300), await workbook({ Cases: [["a < b"]] })]) {
    expect(await refusal("book.xlsx", content)).toMatch(
      /^book.xlsx cannot be read as a workbook.*save it as .xlsx/,
    );
  }
});

test("a sheet that unpacks past the limit is refused, and so is one that understates its size", async () => {
  const book = await workbook({ Cases: TABLE });
  // In a zip's directory, a part's unpacked size lies 22 bytes before its name.
  const declareSize = (size) => book.writeUInt32LE(size, book.lastIndexOf("xl/s0.xml") - 22);
  declareSize(600 * 1024 * 1024);
  expect(await refusal("book.xlsx", book)).toContain("unpacks to more than the limit of 500 MB");
  declareSize(20);
  expect(await refusal("book.xlsx", book)).toContain("too many bytes");
});

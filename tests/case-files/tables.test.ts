import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openCaseFile } from "../../server/datasets/reading/source.ts";
import { LIMITS } from "../../shared/limits.ts";
import { read, refusal, saved } from "./support.ts";

const CLEAN = 'question,answer\nWhat is 49 - 97?,-48\n"Add 1,5 and 2",00501\nName a city,Zürich\n';
const pairsOf = ({ cases }) => cases.map(({ input, expected }) => [input, expected]);

describe("a table as people save it gives the clean file's cases", () => {
  test("the clean file", async () => {
    const source = await read("cases.csv", CLEAN);
    expect(pairsOf(source)).toEqual([
      ["What is 49 - 97?", "-48"],
      ["Add 1,5 and 2", "00501"],
      ["Name a city", "Zürich"],
    ]);
    expect(source).toMatchObject({
      names: { input: "question", expected: "answer" },
      columns: [],
      notes: [],
    });
  });

  const separatedBy = (separator) => CLEAN.replace(/,(?!5)/g, separator);
  test.each([
    ["a byte-order mark", `\ufeff${CLEAN}`],
    ["semicolons", separatedBy(";").replaceAll('"', "")],
    ["tabs", separatedBy("\t").replaceAll('"', "")],
    ["bars", separatedBy("|")],
    ["a space after each comma", separatedBy(", ")],
    [
      "a space before a quoted cell",
      'answer, question\n-48, What is 49 - 97?\n00501, "Add 1,5 and 2"\nZürich, Name a city',
    ],
    ["a separator line", `sep=;\n${separatedBy(";")}`],
    ["Windows line ends", CLEAN.replaceAll("\n", "\r\n")],
    ["old Mac line ends", CLEAN.replaceAll("\n", "\r")],
    ["mixed line ends", CLEAN.replace("\n", "\r\n")],
    ["a title", `Sums, week 3, draft\nOwner:,Sam\n\n${CLEAN}`],
    ["a title with commas over semicolons", `Sums, week 3\n${separatedBy(";")}`],
    ["a title that names a column", `Question,\n${CLEAN}`],
    ["blank rows", `\n${CLEAN.replaceAll("\n", "\n,\n \n")}`],
    ["odd header case", CLEAN.replace("question,answer", " Question ,ANSWER")],
    ["empty columns", CLEAN.replace(/^(?=.)/gm, ",").replaceAll("\n", ",,\n")],
    ["notes below", `${CLEAN},\nChecked by the maths team,\nin spring,\n`],
    ["a note directly below", `${CLEAN}Source: last year's exam\n`],
    ["a total", `${CLEAN}\nTotal,3\n`],
    ["a total directly below", `${CLEAN}Total,453\n`],
    ["a repeated header", CLEAN.replace("Name", "question,answer\nName")],
    ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ])("%s", async (_, content) => {
    expect((await read("cases.csv", content)).cases).toEqual((await read("cases.csv", CLEAN)).cases);
  });

  test("and says what it skipped", async () => {
    expect((await read("cases.csv", `Sums\n\n${CLEAN}\nChecked in spring\n`)).notes).toEqual([
      'Skipped cases.csv line 1 as a title above the header: "Sums".',
      'Skipped cases.csv line 8 as notes below the table: "Checked in spring".',
    ]);
  });
});

describe("no case is taken for a title or a note", () => {
  test.each([
    ["last cases with no answer yet", `${CLEAN}Name a colour,\nName a tree\n`, 5],
    ["a question after a blank row", `${CLEAN}\nWhy?,\n`, 4],
    ["a sum after a blank row", `${CLEAN}\n3 + 3,\n`, 4],
    ["a block of new cases after a blank row", `${CLEAN}\n${"Name a tree,\n".repeat(5)}`, 8],
    ["a case that asks for a total", "question,answer\nItems,3\nTax,1.40\nTotal,15.40\n", 3],
    ["one column with blank rows", "question\nName a tree\n\nName a city\n", 2],
    ["mostly blank answers", "question,answer\na,\nb,\nc,1\n\nd,\n", 4],
    ["a blank row between all cases", "question,answer\n\na,1\n\nb,2\n\nc,3\n\nd,\n", 4],
    ["sparse cases in a wide table", "topic,question,answer,level\nx,a,1,2\nx,b,1,2\n,c,,\n,d,,\n", 4],
    ["values that are column names", "text,kind\nhello,greeting\nwhy,question\nbye,greeting\n", 3],
    ["a row of column names", "input,kind\nhello,greeting\nquestion,answer\n", 2],
    ["commas in a single column", "question\nWell, why\nSo, how\n", 2],
  ])("%s", async (_, content, count) => {
    expect(await read("cases.csv", content)).toMatchObject({ count, notes: [] });
  });
});

describe("cells", () => {
  test("a blank expected is null, and another blank cell is empty text", async () => {
    const { cases, names } = await read("cases.csv", "q,expected,hint\n1+1,2,add\n2+2, ,\n");
    expect(cases[1]).toMatchObject({ input: null, expected: null, columns: { q: "2+2", hint: "" } });
    expect(names).toEqual({ expected: "expected" });
  });

  test("JSON stays as typed, except for chats, accepted answers and marked columns", async () => {
    const content = [
      "input\texpected\tuser\tcount (json)\ttags\tchecks",
      '[{"role": "user", "content": "Hi"}]\t["a", "b"]\t{"id": 1.50}\t3\tx; y\t{"contains": "a"}',
      "{\"a\": 1}\t[1, 2]\t\t\t['z']\t",
    ].join("\n");
    const [first, second] = (await read("cases.tsv", content)).cases;
    expect(first).toMatchObject({
      input: [{ role: "user", content: "Hi" }],
      expected: ["a", "b"],
      columns: { user: '{"id": 1.50}', count: 3 },
      tags: ["x", "y"],
      checks: [{ contains: "a" }],
    });
    expect(second).toMatchObject({ input: '{"a": 1}', expected: "[1, 2]", tags: ["z"], checks: [] });
    expect(second.columns).toEqual({ user: "" });
  });

  test("cells and lines stay whole across the pieces of a large file", async () => {
    const inputs = Array.from(
      { length: 900 },
      (_, n) => `${n} "é"\r\n東京,${"x".repeat(n === 500 ? 300_000 : n)}`,
    );
    const content = `input\r\n${inputs.map((input) => `"${input.replaceAll('"', '""')}"\r\n`).join("")}`;
    const progress = [];
    const { cases } = await read("cases.csv", content, { onProgress: (rows) => progress.push(rows) });
    expect(cases.map(({ input }) => input)).toEqual(inputs);
    expect(progress).toEqual([250, 500, 750, 900]);
    expect(await refusal("cases.csv", `${content}"open`)).toMatch(/^cases.csv line 1802:/);
  });
});

describe("faults", () => {
  test.each([
    ['question,answer\n"open,1\nb,2\n', /^cases.csv line 2: a cell opens with a double quote/],
    ["question,answer\nAdd 1,200,4\nb,2\n", /^cases.csv line 2 has 3 cells, but the header on line 1 has 2/],
    ["question,answer\n,1\n", /^cases.csv line 2, column "question": the case has no input/],
    ["question,hint, hint\na,b,c\n", /^cases.csv line 1: two columns are named "hint"/],
    ["question,answer\n", /^cases.csv has no cases/],
    ["", /^cases.csv has no cases/],
    ['input,checks\na,"[{""contians"": ""x""}]"\n', /line 2, column "checks": .*Did you mean "contains"\?/],
    ["input,checks\na,[{contains: x}]\n", /line 2, column "checks": this is not valid JSON/],
    ["input,turns\na,3\n", /line 2, column "turns": expected a list, found 3/],
  ])("%j", async (content, message) => {
    expect(await refusal("cases.csv", content)).toMatch(message);
  });

  test("bytes that are not UTF-8 name the encoding option, which then reads them", async () => {
    const bytes = Buffer.concat([Buffer.from("question\nZürich ", "latin1"), Buffer.from([0x80])]);
    expect(await refusal("cases.csv", bytes)).toMatch(
      /not UTF-8 text.*file: cases.csv, encoding: windows-1252/,
    );
    expect(await refusal("cases.csv", bytes, { remedies: "flags" })).toContain("--encoding windows-1252");
    expect((await read("cases.csv", bytes, { encoding: "windows-1252" })).cases[0].input).toBe("Zürich €");
  });

  test("a file that is missing, of no known format or too large", async () => {
    await expect(openCaseFile("absent.csv")).rejects.toThrow("Cannot read absent.csv: there is no such file");
    expect(await refusal("cases.xls", "x")).toMatch(/format of cases.xls.*\.xlsx/);
    const path = saved("");
    truncateSync(path, LIMITS.importBytes + 1);
    await expect(openCaseFile(path, { name: "big.csv" })).rejects.toThrow("limit of 500 MB");
  });
});

import { expect, test } from "vitest";
import { YamlFile } from "../../server/base/yaml-file.ts";
import { refuseDeepJson } from "../../server/http/guards/nesting.ts";
import { readDocument } from "../../server/knowledge/sources/read-document.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { refusal } from "../case-files/support.ts";
import {
  SHEET_END,
  SHEET_START,
  WORD_END,
  WORD_START,
  WORKBOOK,
  wordFile,
  zipOf,
} from "../stress/archives.ts";

test.each([
  ["cases.csv", 'input\n"'],
  ["cases.jsonl", '\n{"input": "'],
])("a row of %s that never ends is refused by its line", async (name, start) => {
  const message = await refusal(name, start + "a".repeat(LIMITS.rowBytes + MB));
  expect(message).toContain(`${name} line 2 is longer than the limit of 32 MB a row.`);
});

test("a workbook's shared text counts as often as it is used", async () => {
  const strings = `<sst><si><t>${"a".repeat(MB)}</t></si></sst>`;
  const sheet = `${SHEET_START}<row>${'<c t="s"><v>0</v></c>'.repeat(40)}</row>${SHEET_END}`;
  const workbook = await zipOf({ ...WORKBOOK, "xl/strings.xml": strings, "xl/sheet.xml": sheet });
  expect(await refusal("cases.xlsx", workbook)).toContain("row 2 is longer than the limit of 32 MB");
});

test("a small Word file of countless elements is refused before it is read", async () => {
  const bytes = await wordFile(WORD_START + "<w:p/>".repeat(310_000) + WORD_END);
  await expect(readDocument("a.docx", bytes)).rejects.toThrow("limit of 300,000");
});

test("YAML past a limit is refused with that limit", () => {
  const nested = (depth) => new YamlFile("a.yaml", `${"{a: ".repeat(depth)}1${"}".repeat(depth)}`);
  expect(nested(100).value).toHaveProperty("a.a");
  for (const depth of [101, 500, 5000]) expect(() => nested(depth)).toThrow("limit of 100 levels");
  expect(() => new YamlFile("a.yaml", `a: ${"b: ".repeat(5000)}c\nd: e`)).toThrow("limit of 100 levels");
  expect(() => new YamlFile("a.yaml", "[".repeat(500_001), { isUpload: true })).toThrow("limit of 500,000");
});

test("a body of brackets is refused unparsed, unless they are within a text", () => {
  const brackets = "[".repeat(600_000);
  expect(() => refuseDeepJson(Buffer.from(brackets))).toThrow("limit of 100 levels");
  expect(() => refuseDeepJson(Buffer.from(JSON.stringify([`"${brackets}`])))).not.toThrow();
});

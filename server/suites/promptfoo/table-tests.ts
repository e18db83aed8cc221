import { extname } from "node:path";
import { spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { isBlank, isRecord, textOf } from "../../../shared/values.ts";
import { suggest } from "../../base/suggest.ts";
import { refuseTooManyRows } from "../../datasets/reading/records.ts";
import { openRowFile } from "../../datasets/reading/row-file.ts";
import { Entry, type Findings } from "../conversion/entry.ts";
import { isAssertionType } from "./assertion-types.ts";

const SPECIAL = ["__expected", "__description", "__threshold", "__metric", "__prefix", "__suffix"];
const ALIASES: Record<string, string> = { grade: "llm-rubric", fn: "javascript", eval: "javascript" };
/** In a cell these have a threshold of 0.75, whatever they measure. */
const WITH_THRESHOLD = /^(answer-relevance|context-.*|cost|latency|levenshtein|rouge-n)$/;

/** `type`, `type:value` or `type(0.6):value`. Any other cell is the exact answer. */
function assertionIn(cell: string): Record<string, unknown> {
  if (/^file:\/\/.*\.([cm]?[jt]s|py)(:\w+)?$/.test(cell))
    return { type: /\.py(:|$)/.test(cell) ? "python" : "javascript", value: cell };
  const [, not = "", word = "", given, value] =
    /^(not-)?(similar:(?:cosine|dot|euclidean)|[a-z\d-]+)(?:\((\d*\.?\d+)\))?(?::(.*))?$/s.exec(cell) ?? [];
  const type = value !== undefined && Object.hasOwn(ALIASES, word) ? (ALIASES[word] as string) : word;
  if (!isAssertionType(type)) return { type: "equals", value: cell };
  const usual = type === "similar" ? 0.8 : WITH_THRESHOLD.test(type) ? 0.75 : undefined;
  return { type: not + type, value: value?.trim(), threshold: given === undefined ? usual : Number(given) };
}

function thresholdIn(cell: string, row: Entry): number | undefined {
  const number = Number(cell.replace(",", "."));
  if (number >= 0 && number <= 1) return number;
  return row.refuse(`__threshold must be blank, or a number from 0 to 1, not "${cell}"`);
}

/** A row as the test that it stands for. `names` are the variables that the prompts read. */
function testOf(row: Entry, names: string[]): Entry {
  const vars: Record<string, unknown> = {};
  const metadata: Record<string, unknown> = {};
  const special: Record<string, string> = {};
  const assert: Record<string, unknown>[] = [];
  const fields = row.fields();
  for (const [column, { value }] of fields) {
    const [name, cell] = [column.toLowerCase(), textOf(value).trim()];
    if (!name.startsWith("__")) {
      const isMeant = (other: string): boolean =>
        spellingOf(other) === spellingOf(column) && !fields.some(([given]) => given === other);
      vars[names.includes(column) ? column : (names.find(isMeant) ?? column)] = value;
    } else if (isBlank(cell)) continue;
    else if (name.startsWith("__expected")) assert.push(assertionIn(cell));
    else if (SPECIAL.includes(name)) special[name] = textOf(value);
    else if (name.startsWith("__metadata:")) {
      const items = cell.split(/(?<!\\),/).map((item) => item.trim().replaceAll("\\,", ","));
      metadata[column.replace(/^.*?:|\[\]$/g, "")] = name.endsWith("[]") ? items : cell;
    } else {
      const hint = suggest(column, [...SPECIAL, "__metadata:KEY"], "Supported");
      row.refuse(`the column "${column}" is not supported. ${hint}`);
    }
  }
  return row.with({
    description: special.__description,
    vars,
    metadata,
    assert: assert.map((assertion) => ({ ...assertion, metric: special.__metric })),
    threshold: special.__threshold === undefined ? undefined : thresholdIn(special.__threshold, row),
    options: { prefix: special.__prefix, suffix: special.__suffix },
  });
}

/** The tests in a CSV, TSV, xlsx or JSONL file. */
export async function readTableTests(
  path: string,
  { names, sheet, findings }: { names: string[]; sheet?: string; findings: Findings },
): Promise<Entry[]> {
  const spellings = names.map(spellingOf);
  const isKnown = (name: string): boolean =>
    /^\s*__[a-z]/i.test(name) || spellings.includes(spellingOf(name));
  const source = await openRowFile(path, { sheet, remedies: "promptfoo" }, isKnown);
  for (const column of source.header ?? []) {
    const meant = column.trim().toLowerCase().replace(/^_?/, "__");
    if (!/^__expected\s*\d*$/.test(meant) || isKnown(column)) continue;
    findings.notes.add(
      `${source.name}: "${column}" is read as a variable. For assertions, name it ${meant}.`,
    );
  }
  const tests: Entry[] = [];
  for await (const { value, line } of source.rows()) {
    const row = Entry.ofRow(value, source.placeOf(line), findings);
    const isWholeTest = extname(path) === ".jsonl" && isRecord(value);
    refuseTooManyRows(source.name, tests.push(isWholeTest ? row : testOf(row, names)));
  }
  for (const note of source.notes) findings.notes.add(note);
  return tests;
}

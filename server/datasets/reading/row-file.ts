import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS, MB } from "../../../shared/limits.ts";
import { shownPath } from "../../base/paths.ts";
import { unreadable } from "../../base/text-files.ts";
import { readJsonLines, spansLines } from "./formats/json-lines.ts";
import { paced } from "./formats/paced.ts";
import { openTable } from "./formats/table.ts";
import { refuseTooManyRows } from "./records.ts";
import { howToSet } from "./remedies.ts";
import type { FileFormat, FileOptions, IsKnownColumn, RowSource } from "./types.ts";

const FORMATS: Record<string, FileFormat> = {
  ".csv": "csv",
  ".tsv": "tsv",
  ".tab": "tsv",
  ".txt": "tsv",
  ".xlsx": "xlsx",
  ".xlsm": "xlsx",
  ".json": "json",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".yaml": "yaml",
  ".yml": "yaml",
};

/** YAML is parsed whole, which takes many times the file's size in memory. */
const YAML_BYTES = 20 * MB;
const NEWLINE = 10;

export function formatOf(name: string): FileFormat {
  const format = FORMATS[extname(name).toLowerCase()];
  if (format) return format;
  throw new UserError(
    `Cannot tell the format of ${name} from its name. Save it as .csv, .tsv, .xlsx, .json, .jsonl or .yaml.`,
  );
}

export function isTable(name: string): boolean {
  return ["csv", "tsv", "xlsx"].includes(FORMATS[extname(name).toLowerCase()] ?? "");
}

async function hasTooManyLines(path: string): Promise<boolean> {
  let lines = 0;
  for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
    if (lines > LIMITS.importRows + 1) return true;
  }
  return false;
}

interface RowFile extends RowSource {
  /** A workbook's sheets, and the one that is read. */
  sheets?: string[];
  sheet?: string;
}

/** The rows of a file in any of the formats, with their places, whatever they stand for. */
export async function openRowFile(
  path: string,
  options: FileOptions,
  isKnown: IsKnownColumn,
): Promise<RowFile> {
  const { name = shownPath(path), encoding, header } = options;
  const { size } = await stat(path).catch((error: unknown) => {
    throw unreadable(name, error);
  });
  const format = formatOf(name);
  const [limit, remedy] =
    format === "yaml"
      ? [YAML_BYTES, "Save it as JSONL or CSV"]
      : [LIMITS.importBytes, "Split it into smaller files"];
  if (size > limit) {
    throw new UserError(`${name} is larger than the limit of ${limit / MB} MB. ${remedy}.`, "too_large");
  }
  const encodingRemedy =
    `name its encoding ${howToSet("encoding", "windows-1252", { ...options, name })}. ` +
    `Excel's "Unicode Text" is utf-16`;
  const text = { name, encoding, ...(options.remedies !== "promptfoo" && { encodingRemedy }) };

  if (format === "csv" || format === "tsv") {
    const { openCsv } = await import("./formats/csv.ts");
    const grid = await openCsv(path, { ...text, header, prefersTabs: format === "tsv" }, isKnown);
    const table = await openTable(grid, isKnown);
    // Counting is several times as fast as reading cases, so a file that may be too long is counted first.
    if (size > LIMITS.importRows && (await hasTooManyLines(path))) {
      let count = 0;
      for await (const _ of table.rows()) refuseTooManyRows(name, ++count);
    }
    return table;
  }
  if (format === "xlsx") {
    const { openSheet } = await import("./formats/xlsx/workbook.ts");
    const { grid, sheets, sheet } = await openSheet(path, { ...options, name });
    return { ...(await openTable(grid, isKnown)), sheets, sheet };
  }
  const source = { name, notes: new Set<string>(), placeOf: (line: number) => `${name} line ${line}` };
  if (format === "yaml") {
    const { readYaml } = await import("./formats/yaml.ts");
    const rows = await readYaml(path, { ...text, isUpload: options.remedies === "screen" }, isKnown);
    return { ...source, rows: () => paced(rows) };
  }
  if (format === "jsonl" && !(await spansLines(path, text))) {
    return { ...source, rows: () => readJsonLines(path, text) };
  }
  const { readJson } = await import("./formats/json.ts");
  return { ...source, rows: () => readJson(path, text, isKnown) };
}

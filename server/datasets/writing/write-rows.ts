import { Readable } from "node:stream";
import { textOf } from "../../../shared/values.ts";
import { guardFormula } from "../reading/cells.ts";

export const EXPORT_FORMATS = ["jsonl", "csv", "xlsx"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

type Rows = AsyncIterable<Record<string, unknown>>;

const PIECE_LENGTH = 64 * 1024;

function valueIn(row: Record<string, unknown>, column: string): unknown {
  return Object.hasOwn(row, column) ? row[column] : undefined;
}

/** Built key by key, as an object would put a column named `2024` first. */
async function* jsonLines(columns: string[], rows: Rows): AsyncGenerator<string> {
  for await (const row of rows) {
    const present = columns.filter((column) => valueIn(row, column) !== undefined);
    yield `{${present.map((column) => `${JSON.stringify(column)}:${JSON.stringify(row[column])}`).join(",")}}\n`;
  }
}

async function* tableOf(columns: string[], rows: Rows): AsyncGenerator<unknown[]> {
  yield columns;
  for await (const row of rows) yield columns.map((column) => valueIn(row, column));
}

async function* csvLines(table: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  const { default: Papa } = await import("papaparse");
  // Quoting the other separators too keeps a cell whole where a spreadsheet splits at those.
  const quotes = (cell: string): boolean => /[;\t|]/.test(cell);
  for await (const values of table) {
    yield `${Papa.unparse([values.map((value) => guardFormula(textOf(value)))], { quotes })}\n`;
  }
}

async function* inPieces(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let piece = "";
  for await (const line of lines) {
    piece += line;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  if (piece) yield piece;
}

/** The bytes of a file with these columns of the rows. In a table, lists and objects are written as JSON. */
export async function* fileOf(
  format: ExportFormat,
  columns: string[],
  rows: Rows,
): AsyncGenerator<string | Uint8Array> {
  if (format === "jsonl") yield* inPieces(jsonLines(columns, rows));
  else if (format === "csv") yield* inPieces(csvLines(tableOf(columns, rows)));
  else {
    const { sheetXml, workbookOf } = await import("./xlsx.ts");
    yield* workbookOf(inPieces(sheetXml(columns, tableOf(columns, rows))));
  }
}

export function writeRows(format: ExportFormat, columns: string[], rows: Rows): Readable {
  return Readable.from(fileOf(format, columns, rows), { objectMode: false });
}

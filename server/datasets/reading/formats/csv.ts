import Papa from "papaparse";
import { UserError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { readTextPieces, refuseLongRow, type TextOptions } from "../../../base/text-files.ts";
import { unguardFormula } from "../cells.ts";
import type { CellRow, IsKnownColumn } from "../types.ts";
import { firstRows, type Grid } from "./table.ts";
import { findHeader, knownCount } from "./table-edges.ts";

interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
}

const DELIMITERS = [",", "\t", ";", "|"];
const SAMPLE_LENGTH = 200_000;

/** The whole rows of a text. Unless it `isLast`, what follows the last line break is left for later. */
function parse(text: string, dialect: Dialect, isLast: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser(dialect).parse(text, 0, !isLast);
}

/** Papa's own guess goes by the first ten lines alone, so a title or commas in the text mislead it. */
async function dialectOf(sample: string, delimiters: string[], isKnown: IsKnownColumn): Promise<Dialect> {
  const newline = /^[^\n]*\r[^\r\n]/.test(sample.slice(0, 5000)) && !/\r\n/.test(sample) ? "\r" : "\n";
  let best = { delimiter: ",", score: -1 };
  // A quote opens a cell only straight after the delimiter, so in `a, "b"` the space must be part of that.
  const padded = [", ", "; "].filter((delimiter) => sample.includes(`${delimiter}"`));
  for (const delimiter of [...padded, ...delimiters]) {
    const { data } = parse(sample, { delimiter, newline }, true);
    const rows = await firstRows(data.map((cells, line) => ({ cells, line })));
    const header = findHeader(rows, isKnown);
    if (!header) continue;
    const width = header.cells.length;
    const table = rows.filter(({ line }) => line >= header.line);
    const fitting = table.filter(({ cells }) => cells.length === width).length;
    if (padded.includes(delimiter) && (width === 1 || fitting < table.length)) continue;
    const score = 4 * knownCount(header, isKnown) + (width > 1 ? 2 : 0) + fitting / rows.length;
    if (score > best.score) best = { delimiter, score };
  }
  return { delimiter: best.delimiter, newline };
}

async function* readCells(path: string, name: string, dialect: Dialect, options: TextOptions) {
  let pending = "";
  let line = 1;

  function* take(isLast: boolean): Generator<CellRow> {
    const { data, errors, meta } = parse(pending, dialect, isLast);
    pending = pending.slice(meta.cursor);
    for (const [index, cells] of data.entries()) {
      if (errors[0]?.row === index) {
        throw new UserError(
          `${name} line ${line}: a cell opens with a double quote but does not end with one. ` +
            'Put the whole cell in double quotes, and write each quote inside it twice ("").',
        );
      }
      // Rows are split at \n alone, so that a file may mix Windows and Unix line ends.
      cells.push((cells.pop() ?? "").replace(/\r$/, ""));
      yield { cells: cells.map(unguardFormula), line };
      line += cells.reduce((count, cell) => count + cell.split(dialect.newline).length - 1, 1);
    }
  }

  let unfinished = 0;
  for await (const piece of readTextPieces(path, options)) {
    pending += piece;
    // An unfinished row is parsed again from its start, so wait until there is much more of it.
    if (pending.length < Math.min(2 * unfinished, LIMITS.rowBytes)) continue;
    yield* take(false);
    unfinished = pending.length;
    refuseLongRow(`${name} line ${line}`, unfinished, "Shorten it, or close the double quote that it opens");
  }
  yield* take(true);
}

export async function openCsv(
  path: string,
  options: TextOptions & { name: string; prefersTabs: boolean; header?: string[] },
  isKnown: IsKnownColumn,
): Promise<Grid & Dialect> {
  let sample = "";
  for await (const piece of readTextPieces(path, options)) {
    sample += piece;
    if (sample.length > SAMPLE_LENGTH) break;
  }
  const dialect = await dialectOf(sample, options.prefersTabs ? ["\t", ...DELIMITERS] : DELIMITERS, isKnown);
  const { name, header } = options;
  // With no header to hold them against, commas in the text could pass for separators.
  if (header) dialect.delimiter = options.prefersTabs ? "\t" : ",";
  return { name, unit: "line", header, ...dialect, rows: () => readCells(path, name, dialect, options) };
}

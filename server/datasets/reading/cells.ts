import { tryParseJson } from "../../base/json.ts";

/** Ends the header of a column whose cells spell JSON values, as a table's cells are otherwise all text. */
export const JSON_MARK = " (json)";

/** A cell of a marked column. An empty one holds nothing at all, and one that is not JSON holds its text. */
export function readJsonCell(cell: string): unknown {
  if (cell === "") return undefined;
  const value = tryParseJson(cell);
  return value === undefined ? cell : value;
}

/** What a spreadsheet would run, with any apostrophes in front, so that taking one off is always right. */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

export function guardFormula(cell: string): string {
  return FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

import type { CellRow, IsKnownColumn } from "../types.ts";

/** How many rows with anything in them may stand above a header, or below a table. */
export const MARGIN_ROWS = 40;

export function filledCount({ cells }: CellRow): number {
  return cells.reduce((count, cell) => (cell.trim() ? count + 1 : count), 0);
}

export function knownCount({ cells }: CellRow, isKnown: IsKnownColumn): number {
  return cells.filter((cell) => cell.length < 200 && isKnown(cell.replace(/ \(json\)$/, ""))).length;
}

/** The commonest number, and the larger one in a tie. */
function modeOf(numbers: number[]): number {
  const timesSeen = (number: number): number => numbers.filter((other) => other === number).length;
  return numbers.toSorted((a, b) => timesSeen(b) - timesSeen(a) || b - a)[0] ?? 0;
}

/** Finds the header among a table's first rows, none of them blank. */
export function findHeader(rows: CellRow[], isKnown: IsKnownColumn): CellRow | undefined {
  const usualFill = modeOf(rows.map(filledCount));
  // The column of row numbers that a data frame writes has no name.
  const isFull = (row: CellRow): boolean =>
    filledCount(row) + (row.cells[0] === "" && row.cells[1] ? 1 : 0) >= usualFill;
  const firstFull = rows.find(isFull);

  const counts = rows.map((row) => knownCount(row, isKnown));
  const index = counts.indexOf(Math.max(1, ...counts));
  const named = rows[index];
  if (!named || !firstFull || named.line <= firstFull.line) return named ?? firstFull;

  // A word such as "question" may also be a value in a table that began higher up.
  const above = rows.slice(0, index);
  const startsAfresh =
    named.afterGap ||
    (knownCount(named, isKnown) > 1 && knownCount(firstFull, isKnown) === 0) ||
    above.every((row) => filledCount(row) < filledCount(named) || filledCount(row) === 1);
  return startsAfresh ? named : firstFull;
}

const NOTE_START =
  /^\s*(?:(?:notes?|sources?|nb)\s*:|(?:grand )?totals?\s*(?::|$)|(?:exported|generated|last updated)\b|end of\b)/i;

const COMMENT_START = /^\s*(?:[#*]|```|\/\/)/;

const TOTAL = /^\s*(?:(?:grand )?totals?|sum)\s*:?\s*$/i;

function amountIn(cell: string): number {
  return cell.length < 30 ? Number(cell.replace(/[,$€£]/g, "")) || 0 : 0;
}

/** Gives a test for each row in turn. "Total" may also be a case's input, so the row must really add a column up. */
export function totalFinder(): (row: CellRow) => boolean {
  const sums: number[] = [];
  let rows = 0;
  const isSum = (cell: string, index: number): boolean =>
    amountIn(cell) !== 0 && Math.abs(amountIn(cell) - (sums[index] ?? 0)) < 0.005;
  return (row) => {
    if (rows++ > 1 && startsWith(TOTAL, row) && row.cells.some(isSum)) return true;
    for (const [index, cell] of row.cells.entries()) sums[index] = (sums[index] ?? 0) + amountIn(cell);
    return false;
  };
}

interface TableBody {
  /** Whether a row of the table has all its cells, blank or not, as in a CSV file. */
  rowsAreWhole: boolean;
  /** How many columns have a name. */
  width: number;
  /** The columns by which a row shows that it belongs to the table. */
  keyColumns: number[];
  /** How many rows came so far, how many were too full for a note, and how many followed a blank row. */
  rows: number;
  fullRows: number;
  gaps: number;
}

function startsWith(pattern: RegExp, { cells }: CellRow): boolean {
  return pattern.test(cells.find((cell) => cell.trim()) ?? "");
}

/** Whether a row would be a note if nothing but notes came after it. */
export function mayBeNote(row: CellRow, { width }: TableBody): boolean {
  if (row.isTotal) return true;
  return filledCount(row) <= Math.max(1, width / 3) || (row.afterGap === true && startsWith(NOTE_START, row));
}

/** Where the notes begin among the sparse rows that end a table. In doubt, a row belongs to the table. */
export function firstNoteIndex(tail: CellRow[], body: TableBody): number {
  const standsOut = body.width > 1 && body.fullRows > body.rows / 2;
  const gapsAreRare = body.gaps <= body.rows / 2;
  const isQuestion = ({ cells }: CellRow): boolean => cells.some((cell) => /[?？]\s*$/.test(cell));
  const hasWords = ({ cells }: CellRow): boolean => cells.some((cell) => /\p{L}{2}/u.test(cell));
  const lacksKey = ({ cells }: CellRow): boolean => body.keyColumns.every((index) => !cells[index]?.trim());

  const index = tail.findIndex((row, at) => {
    const rest = tail.slice(at);
    if (rest.some(isQuestion)) return false;
    if (row.isTotal) return true;
    if (row.afterGap) {
      // A longer block, or one without words, is new cases whose other cells are still to be filled in.
      const isRemark = gapsAreRare && rest.length <= 4 && hasWords(row);
      return startsWith(NOTE_START, row) || (standsOut && (isRemark || startsWith(COMMENT_START, row)));
    }
    const readsAsNote = startsWith(NOTE_START, row) || (body.rowsAreWhole && startsWith(COMMENT_START, row));
    if (readsAsNote && row.cells.length < body.width) return true;
    return standsOut && body.width > 3 && rest.filter(lacksKey).length >= Math.max(2, rest.length / 2);
  });
  return index === -1 ? tail.length : index;
}

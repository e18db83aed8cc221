import { UserError } from "../../../../shared/errors.ts";
import { clip } from "../../../../shared/values.ts";
import { JSON_MARK, readJsonCell } from "../cells.ts";
import type { CellRow, IsKnownColumn, Row, RowSource } from "../types.ts";
import {
  filledCount,
  findHeader,
  firstNoteIndex,
  MARGIN_ROWS,
  mayBeNote,
  totalFinder,
} from "./table-edges.ts";

/** The cells of a CSV file or a sheet. */
export interface Grid {
  name: string;
  unit: "line" | "row";
  /** The names of the columns, where the rows have none above them. */
  header?: string[];
  rows(): AsyncIterable<CellRow>;
}

interface Column {
  name: string;
  holdsJson: boolean;
}

async function* filledRows(rows: AsyncIterable<CellRow> | Iterable<CellRow>): AsyncGenerator<CellRow> {
  let afterGap = false;
  for await (const row of rows) {
    const isFilled = row.cells.some((cell) => cell.trim());
    if (isFilled) yield { ...row, afterGap };
    afterGap = !isFilled;
  }
}

export async function firstRows(rows: AsyncIterable<CellRow> | Iterable<CellRow>): Promise<CellRow[]> {
  const first: CellRow[] = [];
  for await (const row of filledRows(rows)) if (first.push(row) === 2 * MARGIN_ROWS) break;
  return first;
}

function columnsOf({ cells }: CellRow, place: string): Column[] {
  const columns = cells.map((cell) => {
    const title = cell.trim();
    const holdsJson = title.endsWith(JSON_MARK);
    return { name: holdsJson ? title.slice(0, -JSON_MARK.length).trim() : title, holdsJson };
  });
  const seen = new Set<string>();
  for (const { name } of columns) {
    if (seen.has(name)) throw new UserError(`${place}: two columns are named "${name}". Rename one of them.`);
    if (name) seen.add(name);
  }
  return columns;
}

/** The table in a grid: the rows under its header, without titles above it, blank rows or notes below it. */
export async function openTable(grid: Grid, isKnown: IsKnownColumn): Promise<RowSource> {
  const { name, unit } = grid;
  const placeOf = (line: number): string => `${name} ${unit} ${line}`;
  const top = await firstRows(grid.rows());
  const header = (!grid.header && findHeader(top, isKnown)) || { cells: grid.header ?? [], line: 0 };
  const columns = columnsOf(header, placeOf(header.line));
  const named = columns.filter((column) => column.name);
  const known = columns.flatMap((column, index) => (isKnown(column.name) ? index : []));
  const keyColumns = known.length > 0 ? known.slice(0, 1) : [columns.findIndex((column) => column.name)];
  // Someone who types a space after each comma of the header does so in every row.
  const isPadded = header.cells.length > 1 && header.cells.slice(1).every((cell) => cell.startsWith(" "));

  const notes = new Set<string>();
  function noteSkipped(rows: CellRow[], what: string): void {
    const [first, last] = [rows[0], rows.at(-1)];
    if (!first || !last) return;
    const lines = first === last ? `${unit} ${first.line}` : `${unit}s ${first.line} to ${last.line}`;
    notes.add(`Skipped ${name} ${lines} as ${what}: "${clip(first.cells.join(" ").trim(), 60)}".`);
  }
  noteSkipped(
    top.filter(({ line }) => line < header.line),
    "a title above the header",
  );

  function rowOf({ cells, line }: CellRow): Row {
    if (unit === "line" && cells.slice(columns.length).some((cell) => cell.trim())) {
      const where = grid.header ? "given" : `on line ${header.line}`;
      throw new UserError(
        `${placeOf(line)} has ${cells.length} cells, but the header ${where} has ${columns.length}. ` +
          "Put a cell that holds the separator in double quotes, or give the extra column a name.",
      );
    }
    const entries: [string, unknown][] = [];
    for (let index = 0; index < Math.max(columns.length, cells.length); index++) {
      const column = columns[index];
      const cell = (isPadded ? cells[index]?.trim() : cells[index]) ?? "";
      const value = column?.holdsJson ? readJsonCell(cell) : cell;
      if (column?.name && value !== undefined) entries.push([column.name, value]);
      else if (cell.trim()) entries.push([`column ${index + 1}`, value]);
    }
    return { value: Object.fromEntries(entries), line };
  }

  const repeatsHeader = ({ cells }: CellRow): boolean =>
    named.length > 1 && header.cells.every((cell, index) => cell === (cells[index] ?? ""));

  async function* rows(): AsyncGenerator<Row> {
    const body = {
      rowsAreWhole: unit === "line",
      width: named.length,
      keyColumns,
      rows: 0,
      fullRows: 0,
      gaps: 0,
    };
    // Sparse rows wait here until it is clear whether the table goes on below them.
    const tail: CellRow[] = [];
    const isTotal = totalFinder();
    for await (const row of filledRows(grid.rows())) {
      if (row.line <= header.line) continue;
      if (repeatsHeader(row)) {
        if (notes.size < 10) noteSkipped([row], "a repeat of the header");
        continue;
      }
      row.isTotal = isTotal(row);
      tail.push(row);
      const ready = tail.splice(0, mayBeNote(row, body) ? tail.length - MARGIN_ROWS : tail.length);
      for (const settled of ready) {
        body.rows++;
        if (filledCount(settled) > 1) body.fullRows++;
        if (settled.afterGap && body.rows > 1) body.gaps++;
        yield rowOf(settled);
      }
    }
    noteSkipped(tail.splice(firstNoteIndex(tail, body)), "notes below the table");
    yield* tail.map(rowOf);
  }

  const textColumns = new Set(named.filter((column) => !column.holdsJson).map((column) => column.name));
  return { name, header: named.map((column) => column.name), textColumns, notes, placeOf, rows };
}

import { guardFormula } from "../reading/cells.ts";
import { insertion, type Splice, spliced } from "./splices.ts";
import type { Cells, TablePlan } from "./table.ts";

interface Dialect {
  delimiter: string;
  /** What the reader counts lines by. */
  newline: string;
}

/** A row's cells as they are typed, with their quotes, and where the row ends, before its line break. */
function rowAt(text: string, start: number, { delimiter }: Dialect): { cells: string[]; end: number } {
  const separator = delimiter.replace("|", "\\|");
  const cell = new RegExp(`(?:"[^"]*")*(?:(?!${separator})[^\\r\\n])*`, "y");
  const cells: string[] = [];
  for (let at = start; ; at += delimiter.length) {
    cell.lastIndex = at;
    cells.push(cell.exec(text)?.[0] ?? "");
    at = cell.lastIndex;
    if (!text.startsWith(delimiter, at)) return { cells, end: at };
  }
}

/** Changes only the cells that must change. `lineEnd` ends each new row. */
export function editCsv(text: string, lineEnd: string, dialect: Dialect, plan: TablePlan): string {
  const starts = [0, 0];
  for (let at = text.indexOf(dialect.newline); at >= 0; at = text.indexOf(dialect.newline, at + 1))
    starts.push(at + 1);
  const startOf = (line: number): number => starts[line] ?? text.length;
  const last = rowAt(text, startOf(plan.lines.at(-1) ?? 1), dialect);
  const quotesAll = last.cells.every((cell) => cell.startsWith('"'));

  function filled(typed: string[], cells: Cells = new Map()): string {
    const all = Array.from({ length: Math.max(plan.width, typed.length) }, (_, index) => {
      if (!cells.has(index)) return typed[index] ?? "";
      const cell = guardFormula(cells.get(index) ?? "");
      // Quoting every separator keeps a one-column file from being taken for a wider one.
      const needsQuotes =
        /["\r\n]|^\s|\s$/.test(cell) ||
        (plan.width === 1 ? /[,;\t|]/.test(cell) : cell.includes(dialect.delimiter[0] ?? ""));
      return quotesAll || needsQuotes ? `"${cell.replaceAll('"', '""')}"` : cell;
    });
    return all.join(dialect.delimiter);
  }

  const splices: Splice[] = [];
  for (const line of new Set([
    ...plan.changed.keys(),
    ...plan.removed,
    ...(plan.hasNewColumns ? plan.lines : []),
  ])) {
    const start = startOf(line);
    const { cells, end } = rowAt(text, start, dialect);
    if (!plan.removed.has(line)) splices.push({ start, end, text: filled(cells, plan.changed.get(line)) });
    // With the line break before it, so that new rows can still go at its end.
    else splices.push({ start: start - (text.startsWith("\r\n", start - 2) ? 2 : 1), end, text: "" });
  }
  for (const cells of plan.added) splices.push(insertion(last.end, lineEnd + filled([], cells)));
  return spliced(text, splices);
}

import { textOf } from "../../../shared/values.ts";
import { JSON_MARK } from "../reading/cells.ts";
import { firstRows, type Grid } from "../reading/formats/table.ts";
import { findHeader } from "../reading/formats/table-edges.ts";
import type { IsKnownColumn } from "../reading/types.ts";
import { jsonCellOf, tagsCellOf } from "../writing/export-cases.ts";
import type { Plan, Values } from "./plan.ts";

/** Texts by their column's place. */
export type Cells = Map<number, string>;

/** A plan in the terms of a CSV file or a sheet. */
export interface TablePlan {
  /** By line, with the header among them where it gains columns. */
  changed: Map<number, Cells>;
  removed: Set<number>;
  added: Cells[];
  /** The lines of the cases. New rows go after the last. */
  lines: number[];
  width: number;
  hasNewColumns: boolean;
}

export async function planTable(grid: Grid, isKnown: IsKnownColumn, plan: Plan): Promise<TablePlan> {
  const { mapping, lines } = plan;
  const header = findHeader(await firstRows(grid.rows()), isKnown) ?? { cells: [], line: 1 };
  const titles = header.cells.map((cell) => cell.trim());
  // A sheet's rows may reach past its header, and a new column must not land on those cells.
  if (grid.unit === "row")
    for await (const { cells } of grid.rows()) while (titles.length < cells.length) titles.push("");
  const newTitles: Cells = new Map();

  function placeOf(column: string): number {
    const known = titles.findIndex((title, index) =>
      [column, column + JSON_MARK].includes(title || `column ${index + 1}`),
    );
    if (known >= 0) return known;
    // A blank cell in a plain column would give every other case an empty value, and so change them all.
    const title = Object.values(mapping).includes(column) ? column : column + JSON_MARK;
    newTitles.set(titles.length, title);
    return titles.push(title) - 1;
  }

  function cellsOf(values: Values): Cells {
    const cells: Cells = new Map();
    for (const [column, value] of values) {
      const place = placeOf(column);
      const plain = column === mapping.tags && Array.isArray(value) ? tagsCellOf(value) : value;
      cells.set(place, titles[place]?.endsWith(JSON_MARK) ? jsonCellOf(value) : textOf(plain));
    }
    return cells;
  }

  const changed = new Map(plan.changed.map(({ line, values }) => [line, cellsOf(values)]));
  const added = plan.added.map(cellsOf);
  const hasNewColumns = newTitles.size > 0;
  if (hasNewColumns) changed.set(header.line, newTitles);
  const removed = new Set(plan.removed.map(({ line }) => line));
  return { changed, removed, added, lines, width: titles.length, hasNewColumns };
}

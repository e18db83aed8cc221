import type { GridResult, GridRow } from "../../../shared/analysis/grid.ts";
import type { Spot } from "./use-grid-view.ts";

export interface Place {
  row: number;
  column: number;
  /** The index among the cell's results. */
  repeat: number;
}

export type Direction = "up" | "down" | "left" | "right";

export function placeOf(rows: GridRow[], logId: string | undefined): Place | undefined {
  if (logId === undefined) return undefined;
  for (const [row, { cells }] of rows.entries()) {
    for (const [column, { results }] of cells.entries()) {
      const repeat = results.findIndex((result) => result.logId === logId);
      if (repeat >= 0) return { row, column, repeat };
    }
  }
  return undefined;
}

export function resultAt(rows: GridRow[], { row, column, repeat }: Place): GridResult | undefined {
  return rows[row]?.cells[column]?.results.at(repeat);
}

export function spotAt(rows: GridRow[], place: Place): Spot | undefined {
  const [row, result] = [rows[place.row], resultAt(rows, place)];
  return row && result && { caseId: row.caseId, logId: result.logId };
}

/** The first answer at or below a row. */
export function firstSpot(rows: GridRow[], fromRow: number): Spot | undefined {
  for (const { caseId, cells } of rows.slice(fromRow)) {
    const [result] = cells.flatMap(({ results }) => results);
    if (result) return { caseId, logId: result.logId };
  }
  return undefined;
}

/** The nearest answer in a direction: through a cell's repeats first, and over any cell that has none. */
export function nextSpot(rows: GridRow[], from: Place, direction: Direction): Spot | undefined {
  const step = direction === "down" || direction === "right" ? 1 : -1;
  const isVertical = direction === "down" || direction === "up";
  const within =
    isVertical && from.repeat + step >= 0 && spotAt(rows, { ...from, repeat: from.repeat + step });
  if (within) return within;

  const [axis, length] = isVertical
    ? (["row", rows.length] as const)
    : (["column", rows[from.row]?.cells.length ?? 0] as const);
  for (let index = from[axis] + step; index >= 0 && index < length; index += step) {
    const spot = spotAt(rows, { ...from, [axis]: index, repeat: direction === "up" ? -1 : 0 });
    if (spot) return spot;
  }
  return undefined;
}

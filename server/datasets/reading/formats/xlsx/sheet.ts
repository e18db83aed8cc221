import { UserError } from "../../../../../shared/errors.ts";
import { refuseLongRow } from "../../../../base/text-files.ts";
import type { CellRow } from "../../types.ts";
import { type Archive, type Attributes, refuseLargeWorkbook } from "./archive.ts";
import { unescapeText } from "./cell-text.ts";

export interface Workbook {
  archive: Archive;
  /** The texts that cells refer to by number. */
  strings: string[];
  writeNumber(stored: string, style: number): string;
}

/** Joins the differently styled runs of a text, without the reading aids that Japanese text carries. */
export function textGatherer() {
  let gathered = "";
  let inReadingAid = false;
  return {
    open(tag: string): void {
      if (tag === "rPh") inReadingAid = true;
    },
    close(tag: string, text: string): void {
      if (tag === "rPh") inReadingAid = false;
      if (tag === "t" && !inReadingAid) gathered += text;
    },
    take(): string {
      const text = unescapeText(gathered);
      gathered = "";
      return text;
    },
  };
}

/** 0 for `A7`, and 27 for `AB7`. */
export function columnOf(reference: string): number {
  const [letters = "A"] = /^[A-Z]{1,3}/.exec(reference) ?? [];
  return [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** For each row, the cells that are merged with those below, and down to which row. A sheet lists them last. */
async function readMerges(archive: Archive, part: string): Promise<Map<number, Map<number, number>>> {
  const merges = new Map<number, Map<number, number>>();
  let overlap = "";
  for await (const piece of archive.read(part)) {
    const text = overlap + piece;
    for (const [, letters = "", top, bottom] of text.matchAll(
      /<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g,
    )) {
      if (top === bottom) continue;
      merges.set(Number(top), (merges.get(Number(top)) ?? new Map()).set(columnOf(letters), Number(bottom)));
    }
    overlap = text.slice(-60);
  }
  return merges;
}

/** Gives the function that streams a sheet's rows as text. A cell merged over several rows counts for each. */
export async function readSheet(
  { archive, strings, writeNumber }: Workbook,
  part: string,
  name: string,
): Promise<() => AsyncGenerator<CellRow>> {
  const merges = await readMerges(archive, part);

  return async function* rows() {
    const ready: CellRow[] = [];
    const gatherer = textGatherer();
    const mergedDown = new Map<number, { text: string; bottom: number }>();
    let row: CellRow = { cells: [], line: 0 };
    let cell: { attributes: Attributes; stored?: string; hasFormula?: boolean } = { attributes: {} };
    let column = -1;
    let written = 0;

    function textOfCell(): string {
      const { attributes, stored = "", hasFormula } = cell;
      const { t: type = "n", s: style = "0", r: reference = `${column + 1}` } = attributes;
      if (type === "inlineStr") return gatherer.take();
      if (stored === "" && hasFormula && type !== "str") {
        throw new UserError(
          `${name} row ${row.line}: the formula in cell ${reference} has no saved result. ` +
            "Open the workbook in a spreadsheet and save it again.",
        );
      }
      if (stored === "") return "";
      if (type === "s") return strings[Number(stored)] ?? "";
      if (type === "b") return stored === "1" ? "TRUE" : "FALSE";
      return type === "n" ? writeNumber(stored, Number(style)) : unescapeText(stored);
    }

    function endRow(): void {
      for (const [index, { text, bottom }] of mergedDown) {
        if (row.line <= bottom && row.cells.length > 0) row.cells[index] = text;
        if (row.line >= bottom) mergedDown.delete(index);
      }
      for (const [index, bottom] of merges.get(row.line) ?? []) {
        mergedDown.set(index, { text: row.cells[index] ?? "", bottom });
      }
      const cells = Array.from(row.cells, (text) => text ?? "");
      // Shared texts and merged cells are stored once, so a small sheet can stand for any amount of text.
      const length = cells.reduce((sum, text) => sum + text.length, 0);
      written += length;
      refuseLongRow(`${name} row ${row.line}`, length);
      refuseLargeWorkbook(name, written);
      ready.push({ cells, line: row.line });
    }

    function open(tag: string, attributes: Attributes): void {
      gatherer.open(tag);
      if (tag === "row") {
        const line = Number(attributes.r ?? row.line + 1);
        // A sheet leaves out its blank rows.
        if (line > row.line + 1) ready.push({ cells: [], line: line - 1 });
        row = { cells: [], line };
        column = -1;
      } else if (tag === "c") {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        cell = { attributes };
      }
    }

    function close(tag: string, text: string): void {
      gatherer.close(tag, text);
      if (tag === "v") cell.stored = text;
      else if (tag === "f") cell.hasFormula = true;
      else if (tag === "row") endRow();
      else if (tag === "c") {
        const value = textOfCell();
        if (value !== "") row.cells[column] = value;
      }
    }

    for await (const _ of archive.walk(part, { open, close })) yield* ready.splice(0);
  };
}

import { fieldOf } from "../../../../shared/datasets/dataset-columns.ts";

/** Spreadsheets copy cells as lines with tabs between them, and quote a cell that holds either. */
const OPENS_WITH_QUOTE = /(?<=^|\t)(?:"(?:[^"]|"")*"(?=\t|$)|("[^\t\r\n]*))/gm;

/** They leave a cell such as `"Soon" is vague` as it is, which in a file would be a fault. */
export function fileOfRows(text: string): File {
  const quoted = text.replace(OPENS_WITH_QUOTE, (cell, isBare) =>
    isBare ? `"${cell.replaceAll('"', '""')}"` : cell,
  );
  return new File([quoted], "pasted rows.tsv");
}

/** Good for counting cells and finding names: what a quoted cell holds is left out. */
function rowsOf(text: string): string[][] {
  const lines = text.replace(OPENS_WITH_QUOTE, '""').match(/^.*\S.*$/gm) ?? [];
  return lines.map((line) => line.split("\t").map((cell) => cell.trim()));
}

export function namesColumns(text: string, known: string[]): boolean {
  const [first = []] = rowsOf(text);
  return first.some((cell) => fieldOf(cell) !== undefined || known.includes(cell));
}

/** Rows without a header are taken to be in the order of the table of cases. */
export function headerFor(text: string, known: string[]): string[] {
  const names = ["input", "expected", ...known];
  const length = rowsOf(text).reduce((widest, cells) => Math.max(widest, cells.length), 1);
  return Array.from({ length }, (_, index) => names[index] ?? `column ${index + 1}`);
}

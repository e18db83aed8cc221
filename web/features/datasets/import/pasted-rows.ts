import { fieldOf } from "../../../../shared/dataset-columns.ts";

/** Spreadsheets copy cells as lines with tabs between them, and quote a cell that holds either. */
function firstRowOf(text: string): string[] {
  const [line = ""] = text.replace(/(?<=^|\t)"(?:[^"]|"")*"/gm, '""').match(/^.*\S.*$/m) ?? [];
  return line.split("\t").map((cell) => cell.trim());
}

export function namesColumns(text: string, known: string[]): boolean {
  return firstRowOf(text).some((cell) => fieldOf(cell) !== undefined || known.includes(cell));
}

/** The rows as a file for the reader. Without a header, they are taken to be in the order of the table of cases. */
export function fileOfRows(text: string, hasHeader: boolean, known: string[]): File {
  const names = ["input", "expected", ...known];
  const header = firstRowOf(text).map((_, index) => names[index] ?? `column ${index + 1}`);
  return new File(hasHeader ? [text] : [header.join("\t"), "\n", text], "pasted rows.tsv");
}

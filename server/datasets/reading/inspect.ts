import { shownPath } from "../../base/paths.ts";
import { type ColumnChoice, chooseColumns, knownColumns } from "./columns.ts";
import { openRecords, refuseTooManyRows } from "./records.ts";
import { ChoiceNeeded } from "./remedies.ts";
import { formatOf, openRowFile } from "./row-file.ts";
import type { CaseFileOptions, FileFormat } from "./types.ts";

const PREVIEW_ROWS = 20;

interface CaseFilePreview extends ColumnChoice {
  format: FileFormat;
  /** A workbook's sheets. Without `sheet`, one must be chosen before there is anything else to show. */
  sheets: string[];
  sheet?: string;
  columns: string[];
  /** The first rows, by column, and how many there are in all. */
  rows: Record<string, unknown>[];
  count: number;
  notes: string[];
}

/** What a file holds and how it would be read, with whatever is left for the user to choose. */
export async function inspectCaseFile(path: string, options: CaseFileOptions = {}): Promise<CaseFilePreview> {
  const { name = shownPath(path) } = options;
  const file = await openRowFile(path, options, knownColumns(options)).catch((error: unknown) => {
    if (error instanceof ChoiceNeeded) return error;
    throw error;
  });
  const format = formatOf(name);
  if (file instanceof ChoiceNeeded) {
    const nothing = { columns: [], mapping: {}, candidates: {}, rows: [], count: 0, notes: [] };
    return { format, sheets: file.choices, ...nothing };
  }

  const records = await openRecords(file, options);
  const choice = chooseColumns(records.columns, { ...options, name: file.name });
  const columns = new Set(records.columns);
  const rows: Record<string, unknown>[] = [];
  let count = 0;
  for await (const row of records.rows()) {
    refuseTooManyRows(name, ++count);
    if (count <= PREVIEW_ROWS) rows.push(row.columns);
    for (const column of Object.keys(row.columns)) columns.add(column);
  }
  const { sheets = [], sheet, notes } = file;
  return { format, sheets, sheet, columns: [...columns], ...choice, rows, count, notes: [...notes] };
}

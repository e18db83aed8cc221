import { Readable } from "node:stream";
import type { Case, ColumnNames } from "../../../shared/datasets/case.ts";
import { fieldOf, spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { isBlank, isSame, textOf } from "../../../shared/values.ts";
import { entriesOf } from "../attachments/entries.ts";
import type { AttachmentFolder } from "../attachments/folder.ts";
import { CaseIds } from "../reading/case-ids.ts";
import { JSON_MARK, readJsonCell } from "../reading/cells.ts";
import { keptNameOf } from "../reading/columns.ts";
import { expectedInCell, inputInCell, tagsInCell } from "../reading/fields.ts";
import { type ExportFormat, fileOf } from "./write-rows.ts";

export interface ExportedCases {
  names: ColumnNames;
  columns: string[];
  /** Called more than once, and must give the same cases each time. */
  batches(): AsyncIterable<Case[]>;
}

interface ExportOptions {
  /** Calls the input and the expected answer what the dataset's file does, such as `question` and `answer`. */
  ownNames?: boolean;
  /** Leaves out the id column if reading the file would derive every id anyway. */
  omitDerivedIds?: boolean;
  /** Takes the attachments as files. Without it they are references, which only their own project can follow. */
  beside?: AttachmentFolder;
}

interface Column {
  name: string;
  valueIn(item: Case): unknown;
  /** Whether a plain cell with the value's text would be read back as this value. */
  fitsPlainCell(value: unknown): boolean;
  /** An optional column is left out unless a case uses it. */
  isUsed: boolean;
  holdsJson?: boolean;
}

/** Characters that a table cannot be trusted to carry: controls, half emoji, and a last carriage return. */
const FRAGILE = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]|\r$/u;

export function jsonCellOf(value: unknown): string {
  if (value === undefined) return "";
  if (typeof value === "string" && value.trim() && !FRAGILE.test(value) && readJsonCell(value) === value)
    return value;
  return JSON.stringify(value);
}

export function tagsCellOf(tags: string[]): unknown {
  const cell = tags.join(", ");
  return isSame(
    tagsInCell(cell).map((tag) => textOf(tag).trim()),
    tags,
  )
    ? cell
    : tags;
}

function columnsOf(
  format: ExportFormat,
  { names, columns }: ExportedCases,
  { ownNames, beside }: ExportOptions,
): Column[] {
  const isChat = spellingOf(names.input ?? "") === "messages";
  const main = (field: "input" | "expected", inCell: (cell: string) => unknown): Column => ({
    name: (ownNames && !columns.includes(names[field] ?? "") && names[field]) || field,
    valueIn: (item) => (format === "jsonl" ? item[field] : (item[field] ?? undefined)),
    fitsPlainCell: (value) => isBlank(value) || isSame(inCell(textOf(value)), value),
    // Without it, a column such as "prompt" would be read in its place, and a chat would lose its last message.
    isUsed: !ownNames || !!names[field] || isChat || columns.some((column) => fieldOf(column) === field),
  });
  const list = (field: "tags" | "checks" | "turns"): Column => ({
    name: field,
    valueIn(item) {
      if (item[field].length === 0) return undefined;
      return field === "tags" && format !== "jsonl" ? tagsCellOf(item.tags) : item[field];
    },
    fitsPlainCell: () => true,
    isUsed: false,
  });
  const other = (name: string): Column => ({
    name: keptNameOf(name),
    valueIn: (item) => (Object.hasOwn(item.columns, name) ? item.columns[name] : undefined),
    fitsPlainCell: (value) => typeof value === "string" && !name.endsWith(JSON_MARK),
    isUsed: true,
  });
  return [
    { name: "id", valueIn: (item) => item.id, fitsPlainCell: () => true, isUsed: true },
    main("input", inputInCell),
    main("expected", expectedInCell),
    ...columns.map(other),
    list("tags"),
    list("checks"),
    list("turns"),
    {
      name: "attachments",
      valueIn: (item) => entriesOf(item.attachments, beside?.pathOf),
      fitsPlainCell: () => true,
      isUsed: false,
    },
  ];
}

async function* casesIn(cases: ExportedCases): AsyncGenerator<Case> {
  for await (const batch of cases.batches()) yield* batch;
}

async function idsAreDerived(cases: ExportedCases): Promise<boolean> {
  const ids = new CaseIds();
  for await (const item of casesIn(cases)) ids.see(item);
  const derive = ids.deriver();
  for await (const item of casesIn(cases)) if (derive(item) !== item.id) return false;
  return true;
}

async function* caseFileOf(format: ExportFormat, cases: ExportedCases, options: ExportOptions) {
  const all = columnsOf(format, cases, options);
  if (options.omitDerivedIds && (await idsAreDerived(cases))) all.shift();

  // The header depends on every case, so they are read once before it is written.
  for await (const item of casesIn(cases)) {
    await options.beside?.add([item]);
    for (const column of all) {
      const value = column.valueIn(item);
      column.isUsed ||= !isBlank(value);
      if (format === "jsonl" || column.holdsJson) continue;
      column.holdsJson = !column.fitsPlainCell(value) || (typeof value === "string" && FRAGILE.test(value));
    }
  }
  const columns = all.filter((column) => column.isUsed);
  const titleOf = ({ name, holdsJson }: Column): string => (holdsJson ? name + JSON_MARK : name);
  const cellOf = (column: Column, item: Case): unknown =>
    column.holdsJson ? jsonCellOf(column.valueIn(item)) : column.valueIn(item);

  async function* rows(): AsyncGenerator<Record<string, unknown>> {
    for await (const item of casesIn(cases)) {
      yield Object.fromEntries(columns.map((column) => [titleOf(column), cellOf(column, item)]));
    }
  }
  yield* fileOf(format, columns.map(titleOf), rows());
}

/** A file with a line per case, in the order given, that reads back as the same cases. */
export function exportCases(
  format: ExportFormat,
  cases: ExportedCases,
  options: ExportOptions = {},
): Readable {
  return Readable.from(caseFileOf(format, cases, options), { objectMode: false });
}

import type { Case } from "../../../shared/datasets/case.ts";
import { isRecord } from "../../../shared/values.ts";
import type { PathOf } from "../attachments/entries.ts";
import { knownColumns } from "../reading/columns.ts";
import { openCsv } from "../reading/formats/csv.ts";
import { spansLines } from "../reading/formats/json-lines.ts";
import { listKeyOf } from "../reading/formats/wrapper.ts";
import { formatOf, openRowFile } from "../reading/row-file.ts";
import { columnsOf, isReshaped } from "../reading/shapes.ts";
import type { CaseFileOptions, CaseSource, RowSource } from "../reading/types.ts";
import { editCsv } from "./csv.ts";
import { type Plan, planPull } from "./plan.ts";
import { editJsonLines, editList } from "./records.ts";
import { CannotKeep } from "./splices.ts";
import { planTable } from "./table.ts";
import { editText } from "./text-file.ts";

/** A suite's file of cases, or the suite itself where they are `inline`. */
export interface SuiteCases {
  file: string;
  source: CaseSource;
  options: CaseFileOptions;
  inline?: unknown[];
  pathOf?: PathOf;
}

async function rowsOf({ file, source: { name }, options, inline }: SuiteCases): Promise<RowSource> {
  if (!inline) return openRowFile(file, options, knownColumns(options));
  return {
    name,
    notes: new Set(),
    placeOf: () => name,
    rows: () => inline.map((value, line) => ({ value, line })),
  };
}

async function refuseOtherShapes(rows: RowSource, { input, expected }: CaseFileOptions): Promise<void> {
  if (rows.header || [input, expected].some(isReshaped)) return;
  for await (const { value } of rows.rows()) {
    if (isRecord(value) && columnsOf(value, { reshape: true }) !== value)
      throw new CannotKeep("its rows are in another tool's shape, which Thumbwheel reads but does not write");
  }
}

async function editedBytes(
  { file, source: { name }, options, inline }: SuiteCases,
  bytes: Buffer,
  plan: Plan,
): Promise<Uint8Array> {
  const { encoding } = options;
  const isKnown = knownColumns(options);
  const format = inline ? (/\.json$/i.test(file) ? "json" : "yaml") : formatOf(file);
  if (format === "xlsx") {
    const { grid, part } = await (await import("../reading/formats/xlsx/workbook.ts")).openSheet(file, {
      name,
      ...options,
    });
    return (await import("./xlsx.ts")).editWorkbook(bytes, part, await planTable(grid, isKnown, plan));
  }
  return editText(bytes, encoding, async (text, newline) => {
    if (format === "csv" || format === "tsv") {
      const grid = await openCsv(file, { name, encoding, prefersTabs: format === "tsv" }, isKnown);
      return editCsv(text, newline, grid, await planTable(grid, isKnown, plan));
    }
    if (format === "jsonl" && !(await spansLines(file, { encoding })))
      return editJsonLines(text, newline, plan);
    const keyOf = (value: unknown): string | undefined =>
      inline ? "cases" : listKeyOf(value, name, isKnown);
    return editList({ text, newline, isJson: format !== "yaml" }, plan, keyOf);
  });
}

/** The file's bytes with the pulled cases in them, and the plan that they follow. */
export async function editFile(
  cases: SuiteCases,
  bytes: Buffer,
  pulled: Map<string, Case | undefined>,
): Promise<{ plan: Plan; edited: Uint8Array }> {
  const rows = await rowsOf(cases);
  const plan = await planPull({ ...cases, rows }, pulled);
  if (plan.added.length + plan.changed.length > 0) await refuseOtherShapes(rows, cases.options);
  return { plan, edited: await editedBytes(cases, bytes, plan) };
}

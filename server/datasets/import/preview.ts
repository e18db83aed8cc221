import type { ImportPreview } from "../../../shared/datasets/dataset-import.ts";
import { UserError } from "../../../shared/errors.ts";
import { clip, textOf } from "../../../shared/values.ts";
import type { Reader } from "../../db/types.ts";
import { inspectCaseFile } from "../reading/inspect.ts";
import { type Import, planImport } from "./import.ts";

const CELL_LENGTH = 200;

/** As much as can be shown of a file. A fault is part of the preview, as another choice may put it right. */
export async function previewImport(db: Reader, job: Import): Promise<ImportPreview> {
  const preview: ImportPreview = {
    sheets: [],
    columns: [],
    mapping: {},
    ambiguous: [],
    rows: [],
    count: 0,
    plan: null,
    error: null,
  };
  try {
    const { sheets, sheet, columns, mapping, candidates, rows, count } = await inspectCaseFile(
      job.path,
      job.options,
    );
    const cells = rows.map((row) =>
      columns.map((name) => (Object.hasOwn(row, name) ? clip(textOf(row[name]), CELL_LENGTH) : "")),
    );
    const { id, input, expected } = mapping;
    Object.assign(preview, { sheets, sheet, columns, mapping: { id, input, expected }, rows: cells, count });
    preview.ambiguous = Object.keys(candidates);
    return { ...preview, plan: await planImport(db, job) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...preview, error: error.message };
  }
}

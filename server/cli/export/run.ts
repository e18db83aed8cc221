import { exportRunResults } from "../../reports/run-export.ts";
import { withDatabase } from "../database.ts";
import { runNamed } from "../lookup.ts";
import { type ExportFlags, writeExport } from "./output.ts";

export function exportRun(id: string, flags: ExportFlags): Promise<void> {
  return withDatabase(async (db) => {
    const run = await runNamed(db, id, flags.project);
    await writeExport(flags, (format) => exportRunResults(db, run, format));
  });
}

import { exportRunResults } from "../../reports/run-export.ts";
import { runNamed, withStored } from "../storage/lookup.ts";
import { type ExportFlags, writeExport } from "./output.ts";

export function exportRun(id: string, flags: ExportFlags): Promise<void> {
  return withStored(async (storage) => {
    const { store, run } = await runNamed(storage, id, flags.project);
    await writeExport(flags, (format) => exportRunResults(store, run, format));
  });
}

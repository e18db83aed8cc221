import { exportRunResults } from "../../reports/run-export.ts";
import { runNamed } from "../lookup.ts";
import { withStorage } from "../storage.ts";
import { type ExportFlags, writeExport } from "./output.ts";

export function exportRun(id: string, flags: ExportFlags): Promise<void> {
  return withStorage(async (storage) => {
    const { store, run } = await runNamed(storage, id, flags.project);
    await writeExport(flags, (format) => exportRunResults(store, run, format));
  });
}

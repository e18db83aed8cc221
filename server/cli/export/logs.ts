import type { LogQuery } from "../../../shared/log-list.ts";
import { selectLogsWithFeedback } from "../../analysis/log-selection.ts";
import { exportLogs } from "../../logs/files/export-logs.ts";
import { withDatabase } from "../database.ts";
import { projectNamed } from "../lookup.ts";
import { type ExportFlags, writeExport } from "./output.ts";

export interface ExportLogsFlags extends ExportFlags, Omit<LogQuery, "q"> {
  search?: string;
}

export function exportLogFile({ search: q, filter, source, ...flags }: ExportLogsFlags): Promise<void> {
  return withDatabase(async (db) => {
    const project = await projectNamed(db, flags.project);
    const selection = await selectLogsWithFeedback(db, project.id, { q, filter, source });
    await writeExport(flags, (format) => exportLogs(selection, format));
  });
}

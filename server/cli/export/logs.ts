import type { LogQuery } from "../../../shared/logs/log-list.ts";
import { readLogFile } from "../../analysis/logs/export.ts";
import { withProject } from "../storage/lookup.ts";
import { type ExportFlags, writeExport } from "./output.ts";

export interface ExportLogsFlags extends ExportFlags, Omit<LogQuery, "q"> {
  search?: string;
}

export function exportLogFile({ search: q, filter, source, ...flags }: ExportLogsFlags): Promise<void> {
  return withProject(flags.project, (store) =>
    writeExport(flags, (format) => store.call(readLogFile, { q, filter, source, format })),
  );
}

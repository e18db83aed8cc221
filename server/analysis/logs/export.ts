import type { LogQuery } from "../../../shared/logs/log-list.ts";
import type { ExportFormat } from "../../datasets/writing/write-rows.ts";
import { exportLogs } from "../../logs/files/export-logs.ts";
import { operation, projectIdAt } from "../../projects/store.ts";
import { selectLogsWithFeedback } from "./selection.ts";

export const readLogFile = operation(
  "read",
  "read-log-file",
  async (place, { format, ...query }: LogQuery & { format: ExportFormat }) =>
    exportLogs(await selectLogsWithFeedback(place.db, await projectIdAt(place), query), format),
);

import { resolve } from "node:path";
import { nameSchema } from "../../../shared/api.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects/project.ts";
import { shownPath } from "../../base/paths.ts";
import { importTraces, openTraceFile } from "../../capture/otel/file.ts";
import { openBedrockFile } from "../../logs/files/bedrock.ts";
import type { NamedColumns } from "../../logs/files/columns.ts";
import { importLogs, openLogFile } from "../../logs/files/import-logs.ts";
import { checked } from "../common/checked.ts";
import { note, print, printJson, say } from "../common/terminal.ts";
import { withStorage } from "../storage/storage.ts";
import { progressLine } from "./progress.ts";

export interface ImportLogsFlags extends NamedColumns {
  project?: string;
  sheet?: string;
  encoding?: string;
  json?: boolean;
}

export async function importLogFile(given: string, flags: ImportLogsFlags): Promise<void> {
  const { sheet, encoding, id, input, output, createdAt } = flags;
  const project = checked("--project", nameSchema, flags.project ?? DEFAULT_PROJECT);
  const path = resolve(given);
  const options = { sheet, encoding, name: shownPath(path), remedies: "flags" } as const;
  const file =
    (await openTraceFile(path, options)) ??
    (await openBedrockFile(path, options)) ??
    (await openLogFile(path, options, { id, input, output, createdAt }));

  const progress = progressLine("logs");
  const show = (rows: number): void => progress.show({ stage: "saving", rows, total: file.count });
  const added = await withStorage(({ of }) =>
    "spans" in file ? importTraces(of(project), file, show) : importLogs(of(project), file, show),
  ).finally(progress.clear);

  const known = file.count - added;
  for (const line of file.notes) say(note.dim(line));
  if (flags.json) return printJson({ project, added, unchanged: known, notes: file.notes });
  const others = known > 0 ? ` It had the other ${formatCount(known)} already.` : "";
  print(
    added > 0
      ? `Added ${plural(added, "log")} to project ${project}.${others}`
      : `Project ${project} holds the file's ${plural(known, "log")} already.`,
  );
}

import { MB } from "../../../shared/limits.ts";
import { DEFAULT_DATABASE } from "../../db/open.ts";
import { backUp } from "../../upkeep/backup.ts";
import { print, printJson } from "../common/terminal.ts";
import { allOrNothing } from "./interruptible.ts";

export interface BackupFlags {
  force?: boolean;
  json?: boolean;
}

export function backup(file: string, { force, json }: BackupFlags): Promise<void> {
  return allOrNothing(async (signal) => {
    const bytes = await backUp(process.env.THUMBWHEEL_DB || DEFAULT_DATABASE, file, { force, signal });
    if (json) printJson({ file, bytes });
    else print(`Wrote ${file} (${(bytes / MB).toFixed(1)} MB). To open it, set THUMBWHEEL_DB to its path.`);
  });
}

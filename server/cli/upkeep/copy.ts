import { plural } from "../../../shared/format.ts";
import { copyIntoPostgres } from "../../upkeep/copy/into-postgres.ts";
import { note, print, printJson, say, sayWarning } from "../common/terminal.ts";
import { allOrNothing } from "./interruptible.ts";

export function copy(file: string, url: string, { json }: { json?: boolean }): Promise<void> {
  return allOrNothing(async (signal) => {
    const { tables, sourceChanged } = await copyIntoPostgres(file, url, {
      signal,
      onTable: ({ name, rows }) => rows > 0 && say(note.dim(`${name}: ${plural(rows, "row")}`)),
      onVerified: () => say("Every row matches. Building the search index…"),
    });
    if (sourceChanged) {
      sayWarning(
        `${file} was written to meanwhile, and the copy lacks those writes. ` +
          "To have them, stop what uses it, and copy again into an empty database.",
      );
    }
    if (json) return printJson({ tables, sourceChanged });
    const rows = tables.reduce((sum, table) => sum + table.rows, 0);
    print(
      `Copied and verified ${plural(rows, "row")} in ${plural(tables.length, "table")}. ` +
        "Set THUMBWHEEL_DB to the URL to use them.",
    );
  });
}

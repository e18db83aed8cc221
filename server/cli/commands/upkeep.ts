import type { Command } from "commander";
import type { BackupFlags } from "../upkeep/backup.ts";

const JSON_FLAG = ["--json", "print the result as one JSON value"] as const;

export function upkeepCommands(program: Command): void {
  program
    .command("backup")
    .description("write the database to one SQLite file, also while it is being served")
    .argument("<file>", "such as backup.db")
    .option("--force", "replace the file if it exists")
    .option(...JSON_FLAG)
    .action(async (file: string, flags: BackupFlags) =>
      (await import("../upkeep/backup.ts")).backup(file, flags),
    );
  program
    .command("copy")
    .description("copy a SQLite database into an empty PostgreSQL one, and verify every row")
    .argument("<file>", "a database or a backup, such as .thumbwheel/thumbwheel.db")
    .argument("<url>", "such as postgres://thumbwheel@localhost/thumbwheel")
    .option(...JSON_FLAG)
    .action(async (file: string, url: string, flags: { json?: boolean }) =>
      (await import("../upkeep/copy.ts")).copy(file, url, flags),
    );
}

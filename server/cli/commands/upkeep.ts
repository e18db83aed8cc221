import type { Command } from "commander";
import { JSON_FLAG, PROJECT_FLAG } from "../common/flags.ts";
import type { BackupFlags } from "../upkeep/backup.ts";
import type { EraseFlags } from "../upkeep/erase.ts";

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
  program
    .command("erase")
    .description("erase an end user's logs and feedback for good, and list the cases made from them")
    .argument("<user>", "the userId that their logs and feedback have")
    .option(...PROJECT_FLAG)
    .option("--dry-run", "show what would be erased, and erase nothing")
    .option("--defer-wipe", "leave rewriting a SQLite file to the next erasure, or to the server")
    .option(...JSON_FLAG)
    .action(async (user: string, flags: EraseFlags) =>
      (await import("../upkeep/erase.ts")).erase(user, flags),
    );
}

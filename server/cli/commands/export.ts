import { type Command, Option } from "commander";
import { PROJECT_FLAG, wholeNumber } from "../common/flags.ts";
import type { ExportLogsFlags } from "../export/logs.ts";
import type { ExportFlags } from "../export/output.ts";

function withExportFlags(command: Command): Command {
  return command
    .option(...PROJECT_FLAG)
    .addOption(
      new Option("--format <format>", "the file's format (default: that of --out, or else jsonl)").choices([
        "jsonl",
        "csv",
        "xlsx",
      ]),
    )
    .option("--out <file>", "write to this file, and not to stdout");
}

export function exportCommand(program: Command): void {
  const parent = program
    .command("export")
    .description("write a run, a dataset or logs as JSONL, CSV or xlsx");
  withExportFlags(parent.command("run"))
    .description("write a line per result, in case order")
    .argument("<run>", "the run's id or number")
    .action(async (id: string, flags: ExportFlags) =>
      (await import("../export/run.ts")).exportRun(id, flags),
    );
  withExportFlags(parent.command("dataset"))
    .description("write a line per case, in the dataset's order")
    .argument("<name>", "the dataset")
    .option("--version <number>", "an older version", wholeNumber(1, 1_000_000_000))
    .action(async (name: string, flags: ExportFlags) =>
      (await import("../export/dataset.ts")).exportDataset(name, flags),
    );
  withExportFlags(parent.command("logs"))
    .description("write a line per log, oldest first")
    .option("--filter <filter>", "only the logs that it keeps, such as 'score < 0.5'")
    .option("--search <words>", "only the logs that hold these words")
    .addOption(
      new Option("--source <source>", "whose logs (default: production)").choices(["production", "runs"]),
    )
    .action(async (flags: ExportLogsFlags) => (await import("../export/logs.ts")).exportLogFile(flags));
}

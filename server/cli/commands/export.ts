import { type Command, Option } from "commander";
import type { ExportLogsFlags } from "../export/logs.ts";
import type { ExportFlags } from "../export/output.ts";
import { wholeNumber } from "../flags.ts";

function withExportFlags(command: Command): Command {
  return command
    .option("--project <name>", "the project")
    .addOption(
      new Option("--format <format>", "default: that of --out, or else jsonl").choices([
        "jsonl",
        "csv",
        "xlsx",
      ]),
    )
    .option("--out <file>", "write to this file, and not to stdout");
}

export function exportCommand(program: Command): void {
  const parent = program.command("export").description("write stored data to a file");
  withExportFlags(parent.command("run"))
    .description("a line per result, in case order")
    .argument("<id>", "the run's id, or its number within the project")
    .action(async (id: string, flags: ExportFlags) =>
      (await import("../export/run.ts")).exportRun(id, flags),
    );
  withExportFlags(parent.command("dataset"))
    .description("a line per case, in the dataset's order")
    .argument("<name>", "the dataset")
    .option("--version <number>", "an older version", wholeNumber(1, 1_000_000_000))
    .action(async (name: string, flags: ExportFlags) =>
      (await import("../export/dataset.ts")).exportDataset(name, flags),
    );
  withExportFlags(parent.command("logs"))
    .description("a line per log, oldest first")
    .option("--filter <filter>", "only the logs that it keeps, such as 'score < 0.5'")
    .option("--search <words>", "only the logs that hold these words")
    .addOption(new Option("--source <source>", "default: production").choices(["production", "runs"]))
    .action(async (flags: ExportLogsFlags) => (await import("../export/logs.ts")).exportLogFile(flags));
}

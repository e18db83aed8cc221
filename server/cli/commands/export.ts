import { type Command, Option } from "commander";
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
}

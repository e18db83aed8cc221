import type { Command } from "commander";
import { JSON_FLAG, NEW_PROJECT_FLAG } from "../common/flags.ts";
import type { ImportFlags } from "../import/cases.ts";
import type { ImportLogsFlags } from "../import/logs.ts";

function withFileFlags(command: Command): Command {
  return command
    .option(...NEW_PROJECT_FLAG)
    .option("--sheet <name>", "the sheet to read, where a workbook has several")
    .option("--encoding <name>", "the file's encoding (default: utf-8)")
    .option("--input <column>", "the column that holds the input");
}

export function importCommand(program: Command): void {
  const parent = program.command("import").description("store the cases or the logs that a file holds");
  withFileFlags(parent.command("cases"))
    .description("add a file's cases to a dataset, and update those that it has by id")
    .argument("<file>", "CSV, TSV, xlsx, JSON, JSONL or YAML")
    .requiredOption("--dataset <name>", "the dataset, which is made if need be")
    .option("--expected <column>", "the column that holds the expected answer")
    .option("--id <column>", "the column that holds each case's id")
    .option("--note <text>", "a note for the dataset's history")
    .option("--dry-run", "show what would change, and store nothing")
    .option(...JSON_FLAG)
    .action(async (file: string, flags: ImportFlags) =>
      (await import("../import/cases.ts")).importFile(file, flags),
    );
  withFileFlags(parent.command("logs"))
    .description("add a file's rows as production logs; those that the project has are left as they are")
    .argument(
      "<file>",
      "CSV, TSV, xlsx, JSON, JSONL or YAML; also OTLP traces or Bedrock agent calls as JSON",
    )
    .option("--output <column>", "the column that holds the output")
    .option("--id <column>", "the column that holds each log's id")
    .option("--created-at <column>", "the column that holds each log's time")
    .option(...JSON_FLAG)
    .action(async (file: string, flags: ImportLogsFlags) =>
      (await import("../import/logs.ts")).importLogFile(file, flags),
    );
}

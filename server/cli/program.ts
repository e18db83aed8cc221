import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { applyCommand } from "./commands/apply.ts";
import { calibrateCommand } from "./commands/calibrate.ts";
import { compareCommand } from "./commands/compare.ts";
import { convertCommand } from "./commands/convert.ts";
import { exampleCommand } from "./commands/example.ts";
import { exportCommand } from "./commands/export.ts";
import { importCommand } from "./commands/import.ts";
import { initCommand } from "./commands/init.ts";
import { keysCommand } from "./commands/keys.ts";
import { labelCommand } from "./commands/label.ts";
import { pullCommand } from "./commands/pull.ts";
import { rescoreCommand } from "./commands/rescore.ts";
import { runCommand } from "./commands/run.ts";
import { schemaCommand } from "./commands/schema.ts";
import { serveCommand } from "./commands/serve.ts";
import { upkeepCommands } from "./commands/upkeep.ts";
import { usersCommand } from "./commands/users.ts";
import { workerCommand } from "./commands/worker.ts";
import { requireNamedDatabase } from "./storage/needs-database.ts";

export function createProgram(): Command {
  const program = new Command("thumbwheel")
    .description(manifest.description)
    .version(manifest.version)

    // So that a command can have a --version of its own.
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({
      subcommandTerm: (one) => `${one.name()} ${one.usage().replace(/\[(options|command)\] ?/g, "")}`.trim(),
    })
    .hook("preSubcommand", requireNamedDatabase)
    .addHelpText(
      "after",
      "\nTHUMBWHEEL_DB is the database: a file (default .thumbwheel/thumbwheel.db) or a postgres:// URL." +
        "\nWith THUMBWHEEL_URL and THUMBWHEEL_API_KEY, commands read and store through that server instead.",
    );

  // A command's file holds only its flags, and loads its work when it runs, so that each starts quickly.
  for (const [heading, commands] of Object.entries({
    "Start:": [initCommand, runCommand, serveCommand, exampleCommand],
    "Runs:": [compareCommand, rescoreCommand, calibrateCommand],
    "Files:": [importCommand, exportCommand, pullCommand, convertCommand, schemaCommand],
    "Releases:": [applyCommand, labelCommand],
    "A team's server:": [usersCommand, keysCommand, workerCommand, upkeepCommands],
  })) {
    program.commandsGroup(heading);
    for (const addTo of commands) addTo(program);
  }
  program.commandsGroup("Start:").helpCommand(true);
  return program;
}

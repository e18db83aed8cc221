import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf, UserError } from "../../shared/errors.ts";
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
import { EXIT, flushed, printJson, sayError } from "./common/terminal.ts";
import { requireNamedDatabase } from "./storage/needs-database.ts";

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

function report(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = EXIT.cannotRun;
  const isExpected = error instanceof UserError || error instanceof CommanderError;
  // A failed query's own message holds its parameters, which may be private. Its cause says what went wrong.
  const fault = !isExpected && error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (error instanceof UserError) sayError(error.message);
  else if (!isExpected) sayError((fault instanceof Error && fault.stack) || String(fault));
  if (process.argv.includes("--json")) {
    const code = error instanceof UserError ? error.code : isExpected ? "invalid" : "internal";
    // Commander begins its own with "error:".
    printJson({ error: { code, message: messageOf(fault).replace(/^error: /, "") } }, false);
  }
}

await program.parseAsync().catch(report);
await flushed();
// An app's module may have left a connection or a timer open.
process.exit();

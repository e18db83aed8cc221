import { CommanderError } from "commander";
import { messageOf, UserError } from "../../shared/errors.ts";
import { EXIT, flushed, printJson, sayError } from "./common/terminal.ts";
import { createProgram } from "./program.ts";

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

await createProgram().parseAsync().catch(report);
await flushed();
// An app's module may have left a connection or a timer open.
process.exit();

import type { Command } from "commander";
import { printJson } from "../terminal.ts";

export function schemaCommand(program: Command): void {
  program
    .command("schema")
    .description("print the JSON Schema of suite files, for editors")
    .action(async () => printJson((await import("../../../shared/runs/suite.ts")).suiteJsonSchema()));
}

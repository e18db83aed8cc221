import type { Command } from "commander";
import { JSON_FLAG } from "../common/flags.ts";

export function exampleCommand(program: Command): void {
  const example = program.command("example").description("add or remove the example project");
  example
    .command("add")
    .description("add a maths tutor's runs and logs, from recorded replies, with sample feedback")
    .option(...JSON_FLAG)
    .action(async (flags: { json?: boolean }) => (await import("../example.ts")).add(flags));
  example
    .command("remove")
    .description("delete the example project, and whatever has been added to it")
    .option(...JSON_FLAG)
    .action(async (flags: { json?: boolean }) => (await import("../example.ts")).remove(flags));
}

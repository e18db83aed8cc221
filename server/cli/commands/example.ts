import type { Command } from "commander";

export function exampleCommand(program: Command): void {
  const example = program.command("example").description("add or remove the example project");
  example
    .command("add")
    .description("add a maths tutor's runs and logs, from recorded replies, with sample feedback")
    .action(async () => (await import("../example.ts")).add());
  example
    .command("remove")
    .description("delete the example project, and whatever has been added to it")
    .action(async () => (await import("../example.ts")).remove());
}

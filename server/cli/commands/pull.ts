import type { Command } from "commander";
import { JSON_FLAG, preferFlag } from "../common/flags.ts";
import type { PullFlags } from "../pull.ts";

export function pullCommand(program: Command): void {
  program
    .command("pull")
    .description("write the cases that a suite's file lacks, or is behind on, back into it")
    .argument("<suite>", "the suite, such as suite.eval.yaml")
    .addOption(preferFlag())
    .option(...JSON_FLAG)
    .action(async (file: string, flags: PullFlags) => (await import("../pull.ts")).pull(file, flags));
}

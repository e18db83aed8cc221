import { type Command, Option } from "commander";
import type { PullFlags } from "../pull/pull.ts";

export function pullCommand(program: Command): void {
  program
    .command("pull")
    .description("write the cases that a suite's file lacks, or is behind on, back into it")
    .argument("<suite>", "the suite, such as suite.eval.yaml")
    .addOption(
      new Option("--prefer <side>", "the side that wins where a case has changed on both").choices([
        "file",
        "database",
      ]),
    )
    .option("--json", "print the result as one JSON value")
    .action(async (file: string, flags: PullFlags) => (await import("../pull/pull.ts")).pull(file, flags));
}

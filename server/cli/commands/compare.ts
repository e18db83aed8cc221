import { type Command, Option } from "commander";
import { JSON_FLAG, PROJECT_FLAG } from "../common/flags.ts";
import type { CompareFlags } from "../compare.ts";

export function compareCommand(program: Command): void {
  program
    .command("compare")
    .description("say whether one run is better or worse than another")
    .argument("<base>", "the id or number of the run to compare against")
    .argument("<new>", "the id or number of the run in question")
    .addOption(
      new Option("--by <measure>", "what counts as a pass (default: checks, if any)").choices([
        "checks",
        "reviews",
      ]),
    )
    .option(...PROJECT_FLAG)
    .option(...JSON_FLAG)
    .action(async (base: string, next: string, flags: CompareFlags) =>
      (await import("../compare.ts")).compare(base, next, flags),
    );
}

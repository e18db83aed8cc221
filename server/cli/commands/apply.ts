import type { Command } from "commander";
import type { ApplyFlags } from "../apply/read.ts";
import { collect, JSON_FLAG } from "../common/flags.ts";

export function applyCommand(program: Command): void {
  program
    .command("apply")
    .description("store a file's apps as versions that can be served, without running them")
    .argument("<file>", "a suite or an AI Spec")
    .option("--label <name>", "point this label, such as production, at each of them")
    .option("--app <name>", "apply only this app; may be given more than once", collect)
    .option("--app-version <text>", "set the version text of every app that is not a model")
    .option("--require-gate", "refuse unless this very version has passed the suite's gate")
    .option("--dry-run", "show what would change, and store nothing")
    .option(...JSON_FLAG)
    .action(async (file: string, flags: ApplyFlags) => {
      process.exitCode = await (await import("../apply/apply.ts")).apply(file, flags);
    });
}

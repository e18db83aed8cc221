import { type Command, Option } from "commander";
import type { CalibrateFlags } from "../calibrate.ts";
import { JSON_FLAG, PROJECT_FLAG } from "../common/flags.ts";

export function calibrateCommand(program: Command): void {
  program
    .command("calibrate")
    .description("measure a judge against the reviews of a run")
    .argument("<run>", "the run's id or number")
    .option("--check <name>", "the check to measure (default: the run's only judge)")
    .addOption(
      new Option("--sample <reviews>", "count all reviews, or only those of random audits")
        .choices(["all", "audit"])
        .default("all"),
    )
    .option(...PROJECT_FLAG)
    .option(...JSON_FLAG)
    .action(async (run: string, flags: CalibrateFlags) =>
      (await import("../calibrate.ts")).calibrateRun(run, flags),
    );
}

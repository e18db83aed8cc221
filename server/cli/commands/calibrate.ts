import { type Command, Option } from "commander";
import type { CalibrateFlags } from "../calibrate.ts";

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
    .option("--project <name>", "the project, for a run number")
    .option("--json", "print the calibration as one JSON value")
    .action(async (run: string, flags: CalibrateFlags) =>
      (await import("../calibrate.ts")).calibrateRun(run, flags),
    );
}

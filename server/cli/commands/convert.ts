import type { Command } from "commander";
import { JSON_FLAG } from "../common/flags.ts";
import type { ConvertFlags } from "../convert.ts";

export function convertCommand(program: Command): void {
  program
    .command("convert")
    .description("write a promptfoo config or an AI Spec as a suite that gives the same results")
    .argument("<file>", "the config or the spec, such as promptfooconfig.yaml")
    .option("--out <file>", "where to write the suite (default: suite.eval.yaml beside the config)")
    .option(...JSON_FLAG)
    .action(async (file: string, flags: ConvertFlags) =>
      (await import("../convert.ts")).convert(file, flags),
    );
}

import { type Command, Option } from "commander";
import { collect, JSON_FLAG, withRunFlags } from "../common/flags.ts";
import type { RescoreFlags } from "../rescore.ts";

export function rescoreCommand(program: Command): void {
  withRunFlags(program.command("rescore"))
    .description("score a stored run's answers with a suite's checks, without calling the app")
    .argument("<run>", "the run's id or number")
    .argument("<suite>", "the file whose checks, judge and gate to use")
    .option(
      "--tag <name>",
      "use only the checks of this tag (default: the run's); may be given more than once",
      collect,
    )
    .option("--base-url <url>", "send every judge's call to this server, whatever its provider")
    .option("--record", "add the judges' replies to the suite's recordings file")
    .addOption(
      new Option("--replay", "take the judges' replies from the recordings file").conflicts("record"),
    )
    .option("--project <name>", "the project (default: the suite's)")
    .option(...JSON_FLAG)
    .action(async (run: string, suite: string, flags: RescoreFlags) => {
      process.exitCode = await (await import("../rescore.ts")).rescore(run, suite, flags);
    });
}

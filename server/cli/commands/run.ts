import { type Command, Option } from "commander";
import { MOST_CONFIRMATIONS } from "../../../shared/runs/gate.ts";
import { collect, JSON_FLAG, preferFlag, wholeNumber, withRunFlags } from "../common/flags.ts";
import type { RunFlags } from "../run/flags.ts";

export function runCommand(program: Command): void {
  withRunFlags(program.command("run"))
    .description("run suites, store their results, and hold them to their gates")
    .argument("<suites...>", "files such as suite.eval.yaml, or folders that hold them")
    .option("--app <name>", "run only this app; may be given more than once", collect)
    .option("--tag <name>", "run only the cases and checks of this tag; may be given more than once", collect)
    .option("--model <name>", "use this model in every model app")
    .option("--base-url <url>", "send every model call to this server, whatever its provider")
    .option("--app-version <text>", "set the version text of every app that is not a model")
    .option(
      "--repeats <number>",
      "answers to ask for per case (default: the suite's, or 1)",
      wholeNumber(1, 100),
    )
    .option("--record", "save the model's replies to the suite's recordings file")
    .addOption(
      new Option("--replay", "take replies from the recordings file, with no key or network").conflicts(
        "record",
      ),
    )
    .option("--resume", "continue this file's last unfinished runs")
    .addOption(preferFlag())
    .option("--baseline <label, run or file>", "fail if the run is worse than this one")
    .option("--no-baseline", "leave out the gate's baseline")
    .option("--save-baseline [file]", "write the run to a .json file to commit (default: the gate's)")
    .option(
      "--confirm <number>",
      "fresh re-runs of each regression (default: the gate's, or 0)",
      wholeNumber(0, MOST_CONFIRMATIONS),
    )
    .addOption(
      new Option("--watch", "run again whenever a file is saved").conflicts([
        "json",
        "resume",
        "saveBaseline",
      ]),
    )
    .option(...JSON_FLAG)
    .action(async (suites: string[], flags: RunFlags) => {
      process.exitCode = await (await import("../run/run.ts")).run(suites, flags);
    });
}

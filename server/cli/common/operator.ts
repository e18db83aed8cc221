import type { Command } from "commander";
import { messageOf } from "../../../shared/errors.ts";
import { tell } from "../../base/output.ts";
import type { Operator, OperatorFlags } from "../../operator/operator.ts";

export function withOperatorFlags(command: Command): Command {
  return command
    .option("--config <file>", "providers, hosts and secrets (default: thumbwheel.yaml, if there is one)")
    .option("--suite <files...>", "suites whose code may run");
}

export async function operatorOf(flags: OperatorFlags): Promise<Operator> {
  const { readOperator } = await import("../../operator/operator.ts");
  const operator = await readOperator(flags, process.env, async (path) =>
    (await import("../../suites/suite-file.ts")).readSuites(path, { needsCases: false }),
  );
  // A suite's code runs in this process, and its slip must not end everyone's work.
  if (operator.suites.length > 0) {
    process.on("unhandledRejection", (error) =>
      tell(
        "warn",
        `A suite's code left an unhandled rejection: ${operator.environment.mask(messageOf(error))}`,
      ),
    );
  }
  return operator;
}

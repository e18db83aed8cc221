import { type Command, InvalidArgumentError, Option } from "commander";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds, above 0 and at most 86400.");
}

/** For a flag that may be given several times. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** For a command that makes a run: how it calls models, and the reports that it writes. */
export function withRunFlags(command: Command): Command {
  return command
    .option(
      "--concurrency <number>",
      "calls in flight at once (default: the suite's, or 8)",
      wholeNumber(1, 1000),
    )
    .option(
      "--timeout <seconds>",
      "the longest that one call may take (default: the suite's, or 120)",
      seconds,
    )
    .option(
      "--retries <number>",
      "further tries after a passing fault (default: the suite's, or 2)",
      wholeNumber(0, 20),
    )
    .option("--no-cache", "neither read nor write cached model replies")
    .option("--junit <file>", "write a JUnit XML report")
    .option("--markdown <file>", "write a report that fits a pull-request comment")
    .option("--html <file>", "write the grid as one self-contained page");
}

export const JSON_FLAG = ["--json", "print the result as one JSON object"] as const;

/** For a command that reads or changes a project that exists. */
export const PROJECT_FLAG = [
  "--project <name>",
  'the project (default: "default", or else the only one)',
] as const;

export const NEW_PROJECT_FLAG = [
  "--project <name>",
  'the project, which is made if need be (default: "default")',
] as const;

export function preferFlag(): Option {
  return new Option("--prefer <side>", "the side that wins where a case has changed on both").choices([
    "file",
    "database",
  ]);
}

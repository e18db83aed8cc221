import type { AppOf } from "../../shared/apps/app.ts";
import { withTimeout } from "../base/calls.ts";
import { runShell } from "../base/shell.ts";
import { type Answerer, type AppSetup, timed } from "./types.ts";

export function commandApp(
  { command }: AppOf<"command">,
  { scope, folder, environment }: AppSetup,
): Answerer {
  if (/\{\{.*\}\}/.test(command)) {
    const remedy = "Read the case as JSON from standard input";
    throw scope
      .at("command")
      .error(`a command is no template, as a case's text would run as shell code. ${remedy}`);
  }
  // The shell expands these itself. Reading them here marks those that are secrets.
  for (const [, name = ""] of command.matchAll(/\$\{?(\w+)/g)) environment.get(name);
  return {
    defaultName: "command",
    answer: (variables, call) =>
      timed(async () => {
        const { history, repeat } = call;
        const stdin = `${JSON.stringify({ ...(history.length > 0 && { history }), ...variables })}\n`;
        const env = { THUMBWHEEL_REPEAT: String(repeat) };
        const stdout = await withTimeout(call, (signal) =>
          runShell(command, { cwd: folder, stdin, env, signal }),
        );
        return stdout.replace(/\r?\n$/, "");
      }),
  };
}

import type { Log } from "../../../shared/logs/log.ts";
import { textOf } from "../../../shared/values.ts";

/** The whole of what the grid previews: the output, and then each tool call. */
export function answerText({ output, steps }: Log): string {
  const calls = steps
    .filter(({ kind }) => kind === "tool")
    .map(({ name, input }) => `${name}(${textOf(input)})`);
  const text =
    typeof output === "object" && output !== null ? JSON.stringify(output, null, 2) : textOf(output);
  return [text, ...calls].filter(Boolean).join("\n");
}

import { UserError } from "../../../shared/errors.ts";
import type { FileOptions } from "./types.ts";

type Setting = "input" | "expected" | "id" | "sheet" | "encoding";

/** How this user gives a setting, to follow words such as "Name the right one". */
export function howToSet(
  setting: Setting,
  example: string,
  { name, remedies = "suite" }: FileOptions,
): string {
  const quoted = (text: string): string => (/^[a-z][\w./-]*$/i.test(text) ? text : JSON.stringify(text));
  if (remedies === "flags") return `with --${setting} ${quoted(example)}`;
  if (remedies === "screen") return `under "${setting.charAt(0).toUpperCase()}${setting.slice(1)}"`;
  const file = quoted(name?.split(/[/\\]/).at(-1) ?? "FILE");
  if (remedies === "promptfoo")
    return `in the config, as in file://${name?.split(/[/\\]/).at(-1)}#${example}`;
  return `in the suite, as in cases: { file: ${file}, ${setting}: ${quoted(example)} }`;
}

export function quotedList(names: string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}

/** A file that can be read in more than one way until the user chooses. */
export class ChoiceNeeded extends UserError {
  readonly choices: string[];

  constructor(message: string, choices: string[]) {
    super(message);
    this.choices = choices;
  }
}

export const ADD_HEADER = 'Put a row above it that names the columns, such as "input" and "expected"';

import { messageOf } from "../../shared/errors.ts";

/** JSON for whatever an app hands over, including what `JSON.stringify` throws on or empties. */
export function toJson(value: unknown): string {
  const ancestors: { given: unknown; written: unknown }[] = [];
  return JSON.stringify(value, function (this: unknown, _key, given: unknown) {
    if (typeof given === "bigint") return String(given);
    if (typeof given !== "object" || given === null) return given;
    if (given instanceof Error) return messageOf(given);
    while (ancestors.length > 0 && ancestors.at(-1)?.written !== this) ancestors.pop();
    if (ancestors.some((ancestor) => ancestor.given === given)) return "[circular]";
    const written =
      given instanceof Map ? Object.fromEntries(given) : given instanceof Set ? [...given] : given;
    ancestors.push({ given, written });
    return written;
  });
}

/** A copy as it is now, since an app goes on changing its own, such as its list of messages. It never throws. */
export function snapshot(value: unknown): unknown {
  try {
    return JSON.parse(toJson(value) ?? "null");
  } catch (error) {
    return `[not JSON: ${messageOf(error)}]`;
  }
}

/** The value that a text spells, or else the text. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

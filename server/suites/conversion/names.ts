import { clip } from "../../../shared/values.ts";

/** Leaves room for a number within the limit on names. */
const LONGEST = 90;

export function asName(text: string): string {
  return clip(
    text
      .replace(/[/\\]/g, "-")
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
    LONGEST,
  );
}

/** Gives a function that numbers a name which it has given before, or which is `taken`. */
export function numbered(taken: ReadonlySet<string> = new Set()): (name: string) => string {
  const given = new Set<string>();
  const counts = new Map<string, number>();
  return (wanted) => {
    let [name, count] = [wanted, counts.get(wanted) ?? 1];
    while (given.has(name) || taken.has(name)) name = `${wanted} ${++count}`;
    counts.set(wanted, count);
    given.add(name);
    return name;
  };
}

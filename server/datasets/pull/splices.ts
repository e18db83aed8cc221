import { UserError } from "../../../shared/errors.ts";

/** Why a file cannot take the cases without losing something, in words that follow "because". */
export class CannotKeep extends UserError {}

/** Puts `text` in the place of the characters from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** Splices must not overlap. Insertions at one place keep their order. */
export function spliced(source: string, splices: Splice[]): string {
  let result = "";
  let at = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(at, start) + text;
    at = end;
  }
  return result + source.slice(at);
}

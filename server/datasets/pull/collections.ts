import { insertion, type Splice } from "./splices.ts";

/** Where an item of a list, or a key with its value, stands in a JSON or YAML text. */
export interface Span {
  start: number;
  end: number;
}

interface MemberEdits {
  removed: Set<number>;
  /** Each as it would be written at the left margin. */
  added: string[];
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
}

function nextLineStart(text: string, at: number): number {
  return text.indexOf("\n", at) + 1 || text.length;
}

/** What stands before this place on its line. */
export function marginAt(text: string, at: number): string {
  return text.slice(lineStart(text, at), at);
}

/** A text of several lines, for a place with this margin. */
export function indented(member: string, margin: string, newline: string): string {
  const indent = margin.replace(/\S/g, " ");
  return member
    .split("\n")
    .map((line, index) => (index > 0 && line ? indent + line : line))
    .join(newline);
}

/** Edits the members between brackets or braces, and spaces new ones as the last one is. */
export function editFlow(
  text: string,
  newline: string,
  members: Span[],
  { removed, added }: MemberEdits,
  space: string,
): Splice[] {
  const lastKept = members.findLastIndex((_, index) => !removed.has(index));
  const splices = members.flatMap(({ start, end }, index): Splice[] => {
    if (!removed.has(index)) return [];
    if (index < lastKept) return [{ start, end: members[index + 1]?.start ?? end, text: "" }];
    return [{ start: members[index - 1]?.end ?? start, end, text: "" }];
  });
  const last = members.at(-1) as Span;
  const margin = marginAt(text, last.start);
  const separator = margin.trim() ? `,${space}` : `,${newline}${margin}`;
  const texts = added.map(
    (member, index) => (lastKept < 0 && index === 0 ? "" : separator) + indented(member, margin, newline),
  );
  return [...splices, insertion(last.end, texts.join(""))];
}

/** Edits the members of a YAML block by whole lines, so that the comments on other lines stay where they are. */
export function editBlock(
  text: string,
  newline: string,
  members: Span[],
  { removed, added }: MemberEdits,
): Splice[] {
  const splices = members
    .filter((_, index) => removed.has(index))
    .map(({ start, end }) => ({ start: lineStart(text, start), end: nextLineStart(text, end), text: "" }));
  const last = members.at(-1) as Span;
  const margin = marginAt(text, last.start).replace(/\S/g, " ");
  const lines = added.map((member) => margin + indented(member, margin, newline) + newline);
  return [...splices, insertion(nextLineStart(text, last.end), lines.join(""))];
}

import { tryParseJson } from "./json.ts";

export interface EmbeddedJson {
  value: unknown;
  /** As it stands in the text. */
  text: string;
}

/** A list counts only when it holds objects, lists or texts, as [1] in prose is a citation. */
const OPENING = /\{\s*["}]|\[\s*[{["]/g;

/** Brackets that never close would each be followed to the end, so the search stops after this many passes. */
const MOST_PASSES = 20;

function endOfBrackets(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString && character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) return index + 1;
  }
  return text.length;
}

/** What a code fence around the whole text holds, or else the text itself. */
export function unfenced(text: string): string {
  return (/^```\w*\s([\s\S]*)```$/.exec(text.trim())?.[1] ?? text).trim();
}

/** The outermost JSON objects and lists in a text, in order. */
export function embeddedJson(text: string): EmbeddedJson[] {
  const inner = unfenced(text);
  const whole = /^[[{]/.test(inner) ? tryParseJson(inner) : undefined;
  if (whole !== undefined) return [{ value: whole, text: inner }];

  const found: EmbeddedJson[] = [];
  const openings = new RegExp(OPENING);
  let budget = text.length * MOST_PASSES;
  for (let opening = openings.exec(text); opening && budget > 0; opening = openings.exec(text)) {
    const candidate = text.slice(opening.index, endOfBrackets(text, opening.index));
    const value = tryParseJson(candidate);
    if (value !== undefined) found.push({ value, text: candidate });
    openings.lastIndex = opening.index + (value === undefined ? 1 : candidate.length);
    budget -= candidate.length;
  }
  return found;
}

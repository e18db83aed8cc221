import { escapePattern } from "./patterns.ts";

/** An accent, a space or an apostrophe can be typed in several ways that look the same. */
export function fold(text: string, caseSensitive = false): string {
  const plain = text.normalize().replace(/[\u00a0\u2007\u202f]/g, " ");
  return caseSensitive ? plain : plain.toLowerCase().replaceAll("’", "'");
}

/** These scripts put no spaces between words, so each character counts as one. */
const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])`;
// A number keeps its sign and its point, as -4.8 is not 48. Nor is C++ the same as C#.
const WORD = new RegExp(
  String.raw`[${UNSPACED}]|(?:(?<!${LETTER})-(?=\d))?(?:${LETTER}|(?<=\d)[.,](?=\d)|(?<=\p{L})['.](?=\p{L}))+(?:(?<=\p{L})(?:\+\+|#))?`,
  "gu",
);

const ARTICLES = new Set(["a", "an", "the"]);

/** A text's words without letter case, punctuation or articles. An article alone stays, as the choice "A" must. */
export function looseWords(text: string): string[] {
  const words = fold(text).replaceAll("−", "-").match(WORD) ?? [];
  // Only a comma that groups digits goes, as 1,5 is not 15.
  const plain = words.map((word) => word.replace(/'|,(?=(?:\d\d,){0,4}\d{3}(?!\d))|\.(?!\d)/g, ""));
  return plain.length === 1 ? plain : plain.filter((word) => !ARTICLES.has(word));
}

const SPACED_WORD = new RegExp(String.raw`[${UNSPACED}]|[\p{L}\p{N}][^\s${UNSPACED}]*`, "gu");

/** As a word processor counts, except that a bullet or a dash on its own is no word. */
export function countWords(text: string): number {
  return text.match(SPACED_WORD)?.length ?? 0;
}

/** Whether a text holds a phrase as whole words, in any letter case: "note-1" is not in "note-12". */
export function holdsPhrase(text: string, phrase: string): boolean {
  const pattern = escapePattern(fold(phrase).trim()).replace(/\s+/g, String.raw`\s+`);
  return new RegExp(`(?<!${LETTER})${pattern}(?!${LETTER})`, "u").test(fold(text));
}

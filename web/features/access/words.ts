export const ADMINISTRATOR = "Server administrator";

/** For a role or a scope: "an editor", "a viewer". */
export function withArticle(word: string): string {
  return `${/^[aeiou]/.test(word) ? "an" : "a"} ${word}`;
}

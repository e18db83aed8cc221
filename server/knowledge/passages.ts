/** A piece of a document that a search found. A retrieval step's output is a list of these. */
export interface Passage {
  /** The document's name, path or address. */
  source: string;
  page?: number;
  content: string;
}

const labelOf = ({ source, page }: Passage): string => (page ? `${source}, page ${page}` : source);

/**
 * Passages as a model is shown them. Checks read [n] as the nth passage that an answer retrieved, so after an
 * earlier search, `first` goes on from where that one ended.
 */
export function wordPassages(passages: Passage[], first = 1): string {
  if (passages.length === 0) return "The documents hold nothing on this.";
  const sources = passages.map((one, index) => `[${first + index}] ${labelOf(one)}\n${one.content}`);
  const rule = `Answer from these sources, and cite each one that you use by its number, like [${first}].`;
  return [`${rule} If they do not hold the answer, say so.`, ...sources].join("\n\n");
}

/** The numbers in [2], [1, 3] and [^4]. In code, such as `items[0]`, they are no citations. */
export function citedNumbers(answer: string): string[] {
  const prose = answer.replace(/```.*?```|`[^`\n]*`/gs, "");
  return (prose.match(/\[\^?\d{1,9}(?:, ?\d{1,9})*\]/g) ?? []).flatMap((mark) => mark.match(/\d+/g) ?? []);
}

/** What to append to an answer: the sources that it cites, among all its passages. Empty if it cites none. */
export function sourceList(answer: string, passages: Passage[]): string {
  const cited = new Set(citedNumbers(answer).map(Number));
  const lines = passages.flatMap((one, index) =>
    cited.has(index + 1) ? `- [${index + 1}] ${labelOf(one)}` : [],
  );
  return lines.length > 0 ? `\n\nSources:\n${lines.join("\n")}` : "";
}

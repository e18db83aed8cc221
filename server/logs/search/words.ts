/** Scripts that put no space between words. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const NOT_ASCII = /[^\0-\x7f]/;

const LONGEST_WORD = 32;
/** PostgreSQL indexes at most 1 MB of distinct words for a row. */
const MOST_CHARACTERS = 200_000;

/** `Müller`, `MULLER` and `ｍuller` are one word. */
function folded(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ").normalize("NFC");
}

function shortened(word: string): string {
  return word.length < LONGEST_WORD ? word : word.slice(0, LONGEST_WORD).replace(/[\ud800-\udbff]$/, "");
}

/**
 * Both databases are handed these words, and so find the same logs. Where a script has no spaces, each character
 * and each pair of characters counts as a word. They are stored: a change means indexing every log again.
 */
export function* wordsOf(text: string): Generator<string> {
  for (const [word] of folded(text).matchAll(WORD)) {
    if (!NOT_ASCII.test(word)) {
      yield shortened(word);
      continue;
    }
    for (const [index, part] of word.split(UNSPACED_RUN).entries()) {
      if (index % 2 === 0) {
        if (part) yield shortened(part);
        continue;
      }
      let previous = "";
      for (const character of part) {
        yield character;
        if (previous) yield previous + character;
        previous = character;
      }
    }
  }
}

const ASCII_WORD = /[a-z\d]+/g;

/** The distinct words of some texts, between spaces. */
export function indexEntryOf(texts: string[]): string {
  const words = new Set<string>();
  let length = 0;
  for (const text of texts) {
    // Most text is ASCII, where this finds the same words several times as fast.
    for (const whole of NOT_ASCII.test(text) ? wordsOf(text) : (text.toLowerCase().match(ASCII_WORD) ?? [])) {
      const word = whole.slice(0, LONGEST_WORD);
      if (words.has(word)) continue;
      length += word.length;
      if (length > MOST_CHARACTERS) return [...words].join(" ");
      words.add(word);
    }
  }
  return [...words].join(" ");
}

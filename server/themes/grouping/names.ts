import { clip } from "../../../shared/values.ts";
import { mapGivingWay } from "../../base/pace.ts";
import { NUMBER, stemsOf, type Word } from "./terms.ts";

export const LONGEST_NAME = 60;
const LONGEST_PHRASE = 4;
/** Names come from the start of a text, which keeps the count of phrases within bounds. */
const WORDS_READ = 60;
const KEYWORDS = 5;
/** Stop words that belong to their neighbour: "top up", "not working". */
const ENDINGS = new Set(["up", "out", "off"]);
const OPENINGS = new Set(["not"]);

export interface Naming {
  name: string;
  keywords: string[];
}

interface Phrase {
  stems: string[];
  /** In how many of the group's texts it stands. */
  count: number;
  spellings: string[];
}

function spell(words: Word[]): string {
  // A capital that only starts a sentence goes. One inside a word, as in ATM or iPhone, stays.
  const plain = (text: string): string =>
    /^.\P{Lu}*$/u.test(text) && text !== "I" ? text.toLowerCase() : text;
  return words.map(({ text, gap }, index) => (index > 0 ? gap : "") + plain(text)).join("");
}

function phrasesIn(text: Word[]): Map<string, Word[]> {
  const found = new Map<string, Word[]>();
  for (const [start, first] of text.slice(0, WORDS_READ).entries()) {
    if (first.isFiller && !OPENINGS.has(first.stem)) continue;
    for (const [offset, last] of text.slice(start, start + LONGEST_PHRASE).entries()) {
      if (offset > 0 && (!/^[ -]?$/.test(last.gap) || /^\d/.test(last.text))) break;
      const words = text.slice(start, start + offset + 1);
      const isWhole = !last.isFiller || (offset > 0 && ENDINGS.has(last.stem) && !words.at(-2)?.isFiller);
      const isCut = offset > 0 && ENDINGS.has(text[start + offset + 1]?.stem ?? "");
      if (isWhole && !isCut) found.set(words.map(({ stem }) => stem).join(" "), words);
    }
  }
  return found;
}

async function countPhrases(texts: Word[][]): Promise<Map<string, Phrase>> {
  const phrases = new Map<string, Phrase>();
  await mapGivingWay(texts, (text) => {
    for (const [key, words] of phrasesIn(text)) {
      const phrase = phrases.get(key) ?? { stems: stemsOf(words), count: 0, spellings: [] };
      phrase.count++;
      if (phrase.spellings.length < 20) phrase.spellings.push(spell(words));
      phrases.set(key, phrase);
    }
  });
  return phrases;
}

function usualSpelling({ spellings }: Phrase): string {
  const uses = (spelling: string): number => spellings.filter((other) => other === spelling).length;
  return spellings.reduce((best, spelling) => (uses(spelling) > uses(best) ? spelling : best));
}

/** Two phrases that people use together read as one, in their usual order: "change address". */
function joined(first: Phrase, second: Phrase, texts: Word[][]): string {
  const orders = texts.flatMap((text) => {
    const [a = -1, b = -1] = [first, second].map(({ stems }) =>
      text.findIndex(({ stem }) => stem === stems[0]),
    );
    return a < 0 || b < 0 ? [] : Math.sign(b - a);
  });
  const parts = [first, second].map(usualSpelling);
  if (orders.length < second.count * 0.6 || first.stems.length + second.stems.length > 3)
    return parts.join(", ");
  return (orders.reduce((sum, order) => sum + order, 0) < 0 ? parts.reverse() : parts).join(" ");
}

export function asThemeName(text: string): string {
  return clip(text.replace(/\s+/g, " ").trim(), LONGEST_NAME).replace(/^\p{Ll}(?!\p{Lu})/u, (letter) =>
    letter.toUpperCase(),
  );
}

/** The name of a theme whose items all say the same, but for their numbers. */
export function sharedWording(texts: string[]): string {
  const [first = ""] = texts;
  const numbers = texts.map((text) => text.match(NUMBER) ?? []);
  let place = 0;
  const kept = (value: string): string => {
    const at = place++;
    return numbers.every((own) => own[at] === value) ? value : "N";
  };
  return asThemeName(first.replace(NUMBER, kept));
}

/** Names each group by the phrases that are common in it and rare in the others. */
export async function namingsOf(groups: Word[][][], all: Word[][]): Promise<Naming[]> {
  const overall = await countPhrases(all);
  const namings: Naming[] = [];
  for (const texts of groups) {
    const ranked = [...(await countPhrases(texts))]
      .filter(([, { count }]) => count >= Math.min(2, texts.length))
      .map(([key, phrase]) => {
        const ownShare = phrase.count / (overall.get(key)?.count ?? 1);
        // Phrases read better than lone words, and are rarer by nature.
        const bonus = Math.min(3, phrase.stems.length) ** 0.9 * (key.includes(" ") ? 1.3 : 1);
        return { phrase, score: (phrase.count / texts.length) * ownShare ** 0.7 * bonus };
      })
      .sort((a, b) => b.score - a.score);
    const chosen: typeof ranked = [];
    for (const one of ranked) {
      if (chosen.length === KEYWORDS) break;
      const repeats = chosen.some(({ phrase }) =>
        phrase.stems.some((stem) => one.phrase.stems.includes(stem)),
      );
      if (!repeats) chosen.push(one);
    }
    const keywords = chosen.map(({ phrase }) => usualSpelling(phrase));
    const [first, second] = chosen;
    const needsTwo =
      first && second && second.score > first.score * (first.phrase.stems.length > 1 ? 0.4 : 0.2);
    const name = asThemeName(needsTwo ? joined(first.phrase, second.phrase, texts) : (keywords[0] ?? ""));
    const isTaken = namings.some((other) => other.name === name);
    namings.push({ name: isTaken ? asThemeName(keywords.slice(0, 3).join(", ")) : name, keywords });
  }
  return namings;
}

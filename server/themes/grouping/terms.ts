import { stemmer } from "stemmer";
import stopword from "stopword";

/** The package's English list is meant for documents, and lacks the small words of a chat. */
const CHAT_WORDS =
  `able again already am anything anymore anyone away aren't can't cannot couldn't didn't does doesn't
  doing don't done else even ever every getting give go going gone gotten hasn't haven't having hello help hey hi
  i'd i'll i'm i've isn't it's its just know let let's may myself need needed needs no not ok okay one please possible
  really she so something sure tell thank thanks that's there's think tried try trying us want wanted wants wasn't
  what's when whether why will won't wouldn't yet you're`.split(/\s+/);

const LANGUAGES =
  "ara ben bul cat ces dan deu ell fas fin fra heb hin hun ind ita jpn kor nld nob pol por ron rus spa swe tha tur ukr vie zho";
const lists = stopword as unknown as Record<string, string[]>;
const ENGLISH = new Set([...stopword.eng, ...CHAT_WORDS.flatMap((word) => [word, word.replace("'", "")])]);
const STOP_LISTS = [ENGLISH, ...LANGUAGES.split(" ").map((code) => new Set(lists[code]))];

/** It knows where words end in Chinese, Japanese and Thai too. */
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

export interface Word {
  /** As it was typed. */
  text: string;
  /** Equal for "charge" and "charged". */
  stem: string;
  /** A stop word or a number, which says nothing about the topic. */
  isFiller: boolean;
  /** What stands between it and the word before. */
  gap: string;
}

export function wordsIn(text: string): Word[] {
  const found: { text: string; lower: string; gap: string }[] = [];
  let gap = "";
  for (const { segment, isWordLike } of segmenter.segment(text.normalize("NFKC").replaceAll("’", "'"))) {
    if (isWordLike) found.push({ text: segment, lower: segment.toLowerCase(), gap });
    gap = isWordLike ? "" : gap + segment;
  }
  // An inbox may mix languages, so each text takes the list that fits it best. English wins a tie.
  const hits = STOP_LISTS.map((list) => found.filter(({ lower }) => list.has(lower)).length);
  const stops = STOP_LISTS[hits.indexOf(Math.max(...hits))] ?? ENGLISH;
  return found.map(({ text, lower, gap }) => ({
    text,
    gap,
    stem: stemmer(lower.replace(/'s$/, "")),
    isFiller: stops.has(lower) || /^\d|^\p{Script=Hiragana}{1,3}$/u.test(lower),
  }));
}

export function stemsOf(words: Word[]): string[] {
  return words.filter(({ isFiller }) => !isFiller).map(({ stem }) => stem);
}

export const NUMBER = /[-−]?\d+(?:[.,]\d+)*/g;

export function withoutNumbers(text: string): string {
  return text.replace(NUMBER, "0");
}

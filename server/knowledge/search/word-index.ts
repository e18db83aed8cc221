import Database from "better-sqlite3";
import { giveWay } from "../../base/pace.ts";
import type { Passage } from "../passages.ts";

const MOST_QUERY_WORDS = 100;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+/gu;
const CAMEL_CASE = /\b[A-Za-z][a-z\d]{0,40}(?:[A-Z][a-z\d]{1,40}){1,12}\b/g;

/** Scripts without spaces are searched by pairs of characters, and `retryCount` by its parts too. */
function searchable(text: string): string {
  return text
    .normalize("NFKC")
    .replace(
      UNSPACED,
      (run) => ` ${[...run].map((one, index, all) => one + (all[index + 1] ?? "")).join(" ")} `,
    )
    .replace(CAMEL_CASE, (name) => `${name} ${name.replace(/[A-Z]/g, " $&")}`);
}

/** The BM25 score of each passage that shares a word with the query, by its place. */
export type WordIndex = (query: string) => Map<number, number>;

/** Held in memory, so that it ranks alike whichever database stores the text. */
export async function indexWords(passages: Passage[]): Promise<WordIndex> {
  const db = new Database(":memory:");
  db.exec(
    "create virtual table passages using fts5(text, content = '', tokenize = 'porter unicode61 remove_diacritics 2')",
  );
  const insert = db.prepare("insert into passages (rowid, text) values (cast(? as integer), ?)");
  db.exec("begin");
  for (const [place, { source, content }] of passages.entries()) {
    insert.run(place, searchable(`${source}\n${content}`));
    await giveWay();
  }
  db.exec("commit");

  const select = db.prepare<[string], [number, number]>(
    "select rowid, -bm25(passages) from passages where passages match ?",
  );
  return (query) => {
    const words = [
      ...new Set(
        searchable(query)
          .toLowerCase()
          .match(/[\p{L}\p{N}\p{M}]+/gu),
      ),
    ];
    // A long message usually asks its question at one end.
    words.splice(MOST_QUERY_WORDS / 2, Math.max(0, words.length - MOST_QUERY_WORDS));
    return new Map(words.length > 0 ? select.raw().all(words.map((word) => `"${word}"`).join(" OR ")) : []);
  };
}

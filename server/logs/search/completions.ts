import { sql } from "drizzle-orm";
import type { Reader } from "../../db/types.ts";
import { anyOf, type Lookup } from "./facts.ts";

const MOST_COMPLETIONS = 500;

/** `log_terms` has a row for each use of a word, so this jumps from word to word. `!` sorts before any letter. */
async function completionsOf(db: Reader, start: string): Promise<string[]> {
  const isCompletion = sql`substr(word, 1, length(${start})) = ${start}`;
  const rows = await db
    .select({ word: sql<string>`word` })
    .from(
      sql`(with recursive words (word) as (
        select (select term from log_terms where term >= ${start} limit 1)
        union all
        select (select term from log_terms where term >= word || '!' limit 1) from words where ${isCompletion}
        limit ${MOST_COMPLETIONS}
      ) select word from words)`,
    )
    .where(isCompletion);
  return rows.map(({ word }) => word);
}

/**
 * Asked for the start of a word, FTS5 reads every log's entry for it before it gives the first. Asked for whole
 * words, it reads only as far as it must. So this names the words, unless there are too many.
 */
export async function spelledOut(db: Reader, lookup: Lookup): Promise<Lookup> {
  if (db.dialect !== "sqlite") return lookup;
  if (typeof lookup !== "string") {
    const of: Lookup[] = [];
    for (const part of lookup.of) of.push(await spelledOut(db, part));
    return { ...lookup, of };
  }
  if (!lookup.endsWith("*")) return lookup;
  const words = await completionsOf(db, lookup.slice(0, -1));
  return words.length > 0 && words.length < MOST_COMPLETIONS ? anyOf(words) : lookup;
}

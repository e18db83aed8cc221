import { and, eq, or, type SQL, sql } from "drizzle-orm";
import type { LogSource } from "../../../shared/log-list.ts";
import { holdsText, jsonHoldsText } from "../../db/queries.ts";
import type { Db, Reader } from "../../db/types.ts";
import { logTables } from "../tables.ts";
import { catchUpIndex } from "./indexing.ts";
import { wordsOf } from "./words.ts";

const MOST_TERMS = 40;
/** Anything shorter may well be a word that happens to be an id. */
const SHORTEST_ID = 8;

/** No character is an operator, but for a pair of quotes. Stray marks around a word are dropped. */
function termsOf(q: string): string[] {
  const terms = [...q.matchAll(/["“]([^"“”]+)["”]|\S+/g)].map(
    ([term, phrase]) => phrase?.trim() || term.replace(/^["“'(*]+|["”'),.;:!?*]+$/g, "") || term,
  );
  return [...new Set(terms)].slice(0, MOST_TERMS);
}

function holdsTerm(db: Reader, term: string): SQL | undefined {
  const { input, output, metadata, variables, error, userId, conversationId, outputPreview } =
    logTables(db).logs;
  return or(
    ...[outputPreview, userId, conversationId, error].map((column) => holdsText(db, column, term)),
    ...[input, output, metadata, variables].map((column) => jsonHoldsText(db, column, term)),
  );
}

/** Each word may be the start of a longer one, unless it is a single character, which would start too many. */
function hasWords(db: Reader, words: string[]): SQL {
  const isSqlite = db.dialect === "sqlite";
  const parts = words.map((word) => {
    if (isSqlite) return word.length > 1 ? `"${word}"*` : `"${word}"`;
    return word.length > 1 ? `'${word}':*` : `'${word}'`;
  });
  const matches = isSqlite
    ? sql`log_words match ${parts.join(" ")}`
    : sql`words @@ ${parts.join(" & ")}::tsquery`;
  return sql`${logTables(db).logs.seq} in (select rowid from log_words where ${matches})`;
}

async function isLogId(db: Reader, projectId: number, id: string): Promise<boolean> {
  if (id.length < SHORTEST_ID) return false;
  const { logs } = logTables(db);
  const isIt = and(eq(logs.projectId, projectId), eq(logs.id, id));
  return (await db.select({ id: logs.id }).from(logs).where(isIt)).length > 0;
}

/**
 * Selects the logs that hold every term of a search. The index narrows them by word, and a term that is more or
 * less than one word is then looked for in the text. Runs are not indexed, so their logs are always read.
 */
export async function searchCondition(
  db: Db,
  projectId: number,
  source: LogSource,
  q: string,
): Promise<SQL | undefined> {
  const terms = termsOf(q);
  if (terms.length === 0) return undefined;
  if (await isLogId(db, projectId, q.trim())) return eq(logTables(db).logs.id, q.trim());
  if (source === "runs") return and(...terms.map((term) => holdsTerm(db, term)));

  await catchUpIndex(db);
  const words = [...new Set(terms.flatMap((term) => [...wordsOf(term)]))].slice(0, MOST_TERMS);
  const isOneWord = (term: string): boolean =>
    /^[\p{L}\p{N}\p{M}]+$/u.test(term) && [...wordsOf(term)].length === 1;
  return and(
    words.length > 0 ? hasWords(db, words) : undefined,
    ...terms.filter((term) => !isOneWord(term)).map((term) => holdsTerm(db, term)),
  );
}

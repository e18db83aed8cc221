import { and, eq, or, type SQL } from "drizzle-orm";
import type { LogSource } from "../../../shared/logs/log-list.ts";
import { holdsText, jsonHoldsText } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../tables.ts";
import { allOf, type Lookup } from "./facts.ts";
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
export async function searchFor(
  db: Reader,
  projectId: number,
  source: LogSource,
  q: string,
): Promise<{ words?: Lookup; condition?: SQL; isById?: true }> {
  const terms = termsOf(q);
  if (terms.length === 0) return {};
  if (await isLogId(db, projectId, q.trim()))
    return { condition: eq(logTables(db).logs.id, q.trim()), isById: true };
  if (source === "runs") return { condition: and(...terms.map((term) => holdsTerm(db, term))) };

  const words = [...new Set(terms.flatMap((term) => [...wordsOf(term)]))].slice(0, MOST_TERMS);
  const isOneWord = (term: string): boolean =>
    /^[\p{L}\p{N}\p{M}]+$/u.test(term) && [...wordsOf(term)].length === 1;
  return {
    // Each word may be the start of a longer one, unless it is a single character, which would start too many.
    words: words.length > 0 ? allOf(words.map((word) => (word.length > 1 ? `${word}*` : word))) : undefined,
    condition: and(...terms.filter((term) => !isOneWord(term)).map((term) => holdsTerm(db, term))),
  };
}

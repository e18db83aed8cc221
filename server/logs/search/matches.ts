import { and, between, inArray, type SQL, sql } from "drizzle-orm";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../tables.ts";
import { anyOf, isEqual, type Lookup } from "./facts.ts";
import type { Place, Seqs } from "./places.ts";

/** How the index finds the logs of a selection. */
export interface Narrowing {
  lookup: Lookup;
  /** What a log that it names must also pass. */
  rest: SQL | undefined;
  /** Whether `rest` is the whole condition, so that it can judge the logs that wait to be indexed. */
  coversUnindexed: boolean;
  from: Place;
  to: Place;
}

function written(lookup: Lookup, isSqlite: boolean): string {
  if (typeof lookup === "string") {
    const [word, isStart] = [lookup.replace(/\*$/, ""), lookup.endsWith("*")];
    return isSqlite ? `"${word}"${isStart ? "*" : ""}` : `'${word}'${isStart ? ":*" : ""}`;
  }
  const [all, any] = isSqlite ? [" AND ", " OR "] : [" & ", " | "];
  const parts = lookup.of.map((part) => written(part, isSqlite));
  return parts.length === 1 ? parts.join("") : `(${parts.join(lookup.needs === "all" ? all : any)})`;
}

function isEntryOf(db: Reader, lookup: Lookup): SQL {
  return db.dialect === "sqlite"
    ? sql`log_words match ${written(lookup, true)}`
    : sql`words @@ ${written(lookup, false)}::tsquery`;
}

/** The driver binds a number as a float, by which FTS5 does not seek. */
function isAmong(seq: SQL, { least, greatest }: Seqs): SQL {
  return between(seq, sql`cast(${least} as bigint)`, sql`cast(${greatest} as bigint)`);
}

// Here and below, a cross join tells SQLite which table to start from.
const UNINDEXED = sql`select waiting.seq from unindexed_logs queue cross join logs waiting
  where waiting.project_id = queue.project_id and waiting.id = queue.log_id`;

/** A subquery of the `seq` of every log that may match. It reads all that the lookup names. */
export function candidates(
  db: Reader,
  { lookup, coversUnindexed }: Pick<Narrowing, "lookup" | "coversUnindexed">,
  seqs?: Seqs,
): SQL {
  const named = sql`select rowid from log_words where ${and(isEntryOf(db, lookup), seqs && isAmong(sql`rowid`, seqs))}`;
  return coversUnindexed ? sql`(${named} union all ${UNINDEXED})` : sql`(${named})`;
}

/** The production logs of some users or conversations. An index of `logs` by either would slow every write. */
export function belongsTo(
  db: Reader,
  projectId: number,
  field: "userId" | "conversationId",
  ids: string[],
): SQL | undefined {
  const { logs } = logTables(db);
  const lookup = anyOf(ids.map((id) => isEqual(field, id)));
  const isCandidate = sql`${logs.seq} in ${candidates(db, { lookup, coversUnindexed: true })}`;
  return and(isCandidate, sql`+${logs.projectId} = ${projectId}`, inArray(logs[field], ids));
}

/** For a query that goes through logs by time. The plus keeps SQLite from reading every candidate instead. */
export function isMatchAmong(db: Reader, narrowing: Narrowing, seqs: Seqs): SQL | undefined {
  return and(sql`+logs.seq in ${candidates(db, narrowing, seqs)}`, narrowing.rest);
}

/** A subquery of the last matches to arrive, or the first, with their `seq`, `created_at` and `failed`. */
export function someMatches(
  db: Reader,
  { lookup, rest, coversUnindexed }: Narrowing,
  seqs: Seqs,
  { limit, latest }: { limit: number; latest: boolean },
): SQL {
  const columns = sql`logs.seq, logs.created_at, logs.error is not null as failed`;
  const some = sql`${sql.raw(latest ? "desc" : "asc")} limit ${limit}`;
  const indexed = sql`select ${columns} from log_words cross join logs
    where ${and(isEntryOf(db, lookup), isAmong(sql`log_words.rowid`, seqs), sql`logs.seq = log_words.rowid`, rest)}
    order by log_words.rowid ${some}`;
  if (!coversUnindexed) return sql`(${indexed}) matches`;
  const unindexed = sql`select ${columns} from (${UNINDEXED}) waiting cross join logs
    where ${and(isAmong(sql`waiting.seq`, seqs), sql`logs.seq = waiting.seq`, rest)}`;
  return sql`(select * from (${indexed}) indexed_ones union ${unindexed} order by 1 ${some}) matches`;
}

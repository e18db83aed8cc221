import { and, between, eq, gt, isNull, lt, max, min, type SQL, sql } from "drizzle-orm";
import type { Reader } from "../../db/types.ts";
import type { LogSelection } from "../selection.ts";
import { logTables } from "../tables.ts";
import type { Lookup } from "./facts.ts";

/** A place in the order of logs: a time in milliseconds, and a `seq`. */
export type Place = [time: number, seq: number];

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

export const LATEST_TIME = 2.5e14;
const QUARTER_HOUR_MS = 15 * 60_000;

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

/** Holds for every log that a lookup names. It reads them all, so it is for queries that need them all. */
export function isNamedBy(db: Reader, lookup: Lookup, { orUnindexed = false } = {}): SQL {
  const unindexed = sql`union all select waiting.seq from unindexed_logs queue cross join logs waiting
    where waiting.project_id = queue.project_id and waiting.id = queue.log_id`;
  const named = sql`select rowid from log_words where ${isEntryOf(db, lookup)} ${orUnindexed ? unindexed : sql``}`;
  return sql`${logTables(db).logs.seq} in (${named})`;
}

export function isPlaced(db: Reader, operator: "<" | "<=" | ">" | ">=", [time, seq]: Place): SQL {
  const { logs } = logTables(db);
  const createdAt = sql.param(new Date(Math.min(Math.max(time, 0), LATEST_TIME)), logs.createdAt);
  return sql`(${logs.createdAt}, ${logs.seq}) ${sql.raw(operator)} (${createdAt}, ${seq})`;
}

/**
 * The index is in the order of arrival, which need not be that of time. This gives the least and the greatest `seq`
 * that a log between two places can have. Only in the first and the last quarter of an hour does it look at logs.
 */
async function seqsBetween(
  { scanner: db, projectId }: LogSelection,
  from: Place,
  to: Place,
): Promise<[number, number]> {
  const { logs, logVolume: volume } = logTables(db);
  const [first, last] = [from, to].map(([time]) => time - (time % QUARTER_HOUR_MS)) as [number, number];
  const ofLogs = (start: Place, end: Place) =>
    db
      .select({ least: min(logs.seq), greatest: max(logs.seq) })
      .from(logs)
      .where(
        and(
          eq(logs.projectId, projectId),
          isNull(logs.runId),
          isPlaced(db, ">=", start),
          isPlaced(db, "<=", end),
        ),
      );
  const isInner = and(gt(volume.startsAt, new Date(first)), lt(volume.startsAt, new Date(last)));
  const parts =
    first >= last
      ? await ofLogs(from, to)
      : await db
          .select({ least: min(volume.firstSeq), greatest: max(volume.lastSeq) })
          .from(volume)
          .where(and(eq(volume.projectId, projectId), isInner))
          .unionAll(ofLogs(from, [first + QUARTER_HOUR_MS, 0]))
          .unionAll(ofLogs([last, 0], to));
  const seqs = parts.flatMap(({ least, greatest }) => (least === null ? [] : [least, greatest ?? least]));
  return seqs.length > 0 ? [Math.min(...seqs), Math.max(...seqs)] : [0, 0];
}

/** A subquery of at most `limit` logs of a selection, the last or first to arrive. If it has fewer, it has them all. */
export async function someMatches(
  selection: LogSelection,
  { lookup, rest, coversUnindexed, from, to }: Narrowing,
  { limit, latest }: { limit: number; latest: boolean },
): Promise<SQL> {
  const { db } = selection;
  const isAnyTime = from[0] === 0 && to[0] === LATEST_TIME;
  const [least, greatest] = isAnyTime ? [0, Number.MAX_SAFE_INTEGER] : await seqsBetween(selection, from, to);
  // The driver binds a number as a float, by which FTS5 does not seek.
  const isNear = (seq: SQL) => between(seq, sql`cast(${least} as bigint)`, sql`cast(${greatest} as bigint)`);
  const columns = sql`logs.seq, logs.created_at, logs.error is not null as failed`;
  const order = sql.raw(latest ? "desc" : "asc");
  // A cross join tells SQLite which table to start from.
  const indexed = sql`select ${columns} from log_words cross join logs
    where ${and(isEntryOf(db, lookup), isNear(sql`log_words.rowid`), sql`logs.seq = log_words.rowid`, rest)}
    order by log_words.rowid ${order} limit ${limit}`;
  if (!coversUnindexed) return sql`(${indexed}) matches`;
  const unindexed = sql`select distinct ${columns}
    from (select project_id as project, log_id as log from unindexed_logs) queue cross join logs
    where ${and(sql`logs.project_id = project and logs.id = log`, isNear(sql`logs.seq`), rest)} limit ${limit}`;
  return sql`(select * from (${indexed}) one union select * from (${unindexed}) other
    order by seq ${order} limit ${limit}) matches`;
}

import { and, asc, desc, lte, max, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import { cursorKey, pageOf } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { inByteOrder, namedOperand } from "../filter/conditions.ts";
import { isMatchAmong, type Narrowing, someMatches } from "../search/matches.ts";
import { isPlaced, LATEST_TIME, type Place, seqsBetween } from "../search/places.ts";
import { logTables } from "../tables.ts";
import { everyMatch, type LogSelection } from "./selection.ts";

interface Row {
  seq: number;
  createdAt: Date;
}

interface Wanted {
  newestFirst: boolean;
  /** The last log of the page before. */
  after: Place | undefined;
  count: number;
}

const SPARE_MATCHES = 50;

const placeOf = ({ createdAt, seq }: Row): Place => [createdAt.getTime(), seq];
const byPlace = (a: Place, b: Place): number => a[0] - b[0] || a[1] - b[1];

/** A run's logs have no index by time, but are written in its order. */
export function timeOrder({ db, source }: LogSelection, direction: typeof asc): SQL[] {
  const { logs } = logTables(db);
  return source === "runs" ? [direction(logs.seq)] : [direction(logs.createdAt), direction(logs.seq)];
}

function isBeyond({ db, source }: LogSelection, { newestFirst, after }: Wanted): SQL | undefined {
  const beyond = newestFirst ? "<" : ">";
  if (after && source === "runs") return sql`${logTables(db).logs.seq} ${sql.raw(beyond)} ${after[1]}`;
  return after && isPlaced(db, beyond, after);
}

function rowsInOrder(
  db: Reader,
  selection: LogSelection,
  wanted: Wanted,
  where: SQL | undefined,
): Promise<Row[]> {
  const { logs } = logTables(db);
  return db
    .select({ seq: logs.seq, createdAt: logs.createdAt })
    .from(logs)
    .where(and(where, isBeyond(selection, wanted)))
    .orderBy(...timeOrder(selection, wanted.newestFirst ? desc : asc))
    .limit(wanted.count);
}

/**
 * The last matches to arrive are nearly the newest, so a page is chosen from a few more of those than it needs. It
 * stands unless a log of its time arrived before them all. Oldest first, it is the other way round.
 */
async function rowsByIndex(selection: LogSelection, narrowing: Narrowing, wanted: Wanted): Promise<Row[]> {
  const { scanner } = selection;
  const { newestFirst, after, count } = wanted;
  const inOrder = (a: Place, b: Place): number => (newestFirst ? byPlace(b, a) : byPlace(a, b));
  const [near, far] = newestFirst ? [narrowing.to, narrowing.from] : [narrowing.from, narrowing.to];
  const start = after && inOrder(after, near) > 0 ? after : near;
  const seqsUpTo = (end: Place) =>
    newestFirst ? seqsBetween(selection, end, start) : seqsBetween(selection, start, end);

  const limit = count + SPARE_MATCHES;
  const beyond = { ...narrowing, rest: and(narrowing.rest, isBeyond(selection, wanted)) };
  const sample = await scanner
    .select({
      seq: sql`seq`.mapWith(Number),
      createdAt: sql`created_at`.mapWith(logTables(scanner).logs.createdAt),
    })
    .from(someMatches(scanner, beyond, await seqsUpTo(far), { limit, latest: newestFirst }));
  const page = sample.sort((a, b) => inOrder(placeOf(a), placeOf(b))).slice(0, count);
  const last = page.at(-1);
  if (!last || sample.length < limit) return page;

  const seqs = await seqsUpTo(placeOf(last));
  if (sample.some(({ seq }) => (newestFirst ? seq <= seqs.least : seq >= seqs.greatest))) return page;
  return rowsInOrder(scanner, selection, wanted, isMatchAmong(scanner, narrowing, seqs));
}

async function pageByTime(
  selection: LogSelection,
  newestFirst: boolean,
  page: PageQuery,
): Promise<Page<Row>> {
  const { db, scanner, where, narrowing, isWhole } = selection;
  const [time = 0, seq] = cursorKey(page.cursor, 2);
  const after: Place | undefined =
    seq === undefined ? undefined : [Math.min(Math.max(time, 0), LATEST_TIME), seq];
  const wanted = { newestFirst, after, count: page.limit + 1 };
  const rows = await (narrowing
    ? rowsByIndex(selection, narrowing, wanted)
    : rowsInOrder(isWhole ? db : scanner, selection, wanted, where));
  return pageOf(rows, page.limit, placeOf);
}

/** The logs of one page, by `seq`. Those without the field come last, whichever way it is sorted. */
export async function pageOfLogs(
  selection: LogSelection,
  sort: string,
  page: PageQuery,
): Promise<Page<{ seq: number }>> {
  const { db, scanner } = selection;
  const { logs } = logTables(db);
  const isDescending = sort.startsWith("-");
  const { text, number, time } = namedOperand(selection, "sort", sort.slice(Number(isDescending)));
  if (time) return pageByTime(selection, isDescending, page);

  // The cursor holds the newest log of the first page, so that later arrivals do not shift the pages.
  const [offset = 0, pinned] = cursorKey(page.cursor, 2).map(Math.abs);
  const newest = pinned ?? only(await db.select({ seq: max(logs.seq) }).from(logs)).seq ?? 0;
  const direction = sql.raw(isDescending ? "desc nulls last" : "asc nulls last");
  const keys = [number, text && inByteOrder(selection, text)].flatMap((key) =>
    key ? sql`${key} ${direction}` : [],
  );
  const rows = await scanner
    .select({ seq: logs.seq })
    .from(logs)
    .where(and(everyMatch(selection), lte(logs.seq, newest)))
    .orderBy(...keys, ...timeOrder(selection, desc))
    .limit(page.limit + 1)
    .offset(offset);
  return pageOf(rows, page.limit, () => [offset + page.limit, newest]);
}

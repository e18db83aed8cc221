import { and, eq, gt, isNull, lt, max, min, type SQL, sql } from "drizzle-orm";
import type { Reader } from "../../db/types.ts";
import { logTables } from "../tables.ts";

/** A place in the order of logs: a time in milliseconds, and a `seq`. */
export type Place = [time: number, seq: number];

export interface Seqs {
  least: number;
  greatest: number;
}

export const LATEST_TIME = 2.5e14;
const QUARTER_HOUR_MS = 15 * 60_000;

export function isPlaced(db: Reader, operator: "<" | "<=" | ">" | ">=", [time, seq]: Place): SQL {
  const { logs } = logTables(db);
  const createdAt = sql.param(new Date(time), logs.createdAt);
  return sql`(${logs.createdAt}, ${logs.seq}) ${sql.raw(operator)} (${createdAt}, ${seq})`;
}

/**
 * The search index is in the order of arrival, which need not be that of time. This gives the `seq`s that a log
 * between two places can have. Only in the first and the last quarter of an hour does it look at logs.
 */
export async function seqsBetween(
  { scanner: db, projectId }: { scanner: Reader; projectId: number },
  from: Place,
  to: Place,
): Promise<Seqs> {
  if (from[0] === 0 && to[0] === LATEST_TIME) return { least: 0, greatest: Number.MAX_SAFE_INTEGER };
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
  return seqs.length > 0
    ? { least: Math.min(...seqs), greatest: Math.max(...seqs) }
    : { least: 0, greatest: 0 };
}

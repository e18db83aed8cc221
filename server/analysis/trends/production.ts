import { setImmediate as nextTurn } from "node:timers/promises";
import { and, desc, eq, gt, gte, isNull, lt, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type {
  ProductionQuery,
  ProductionTrend,
  ProductionVersion,
  Tally,
} from "../../../shared/analysis/production-trend.ts";
import { wilsonInterval } from "../../../shared/statistics/rate.ts";
import { appTables } from "../../apps/tables.ts";
import { groupBy, sumOf } from "../../db/queries.ts";
import { type Db, only, type Reader } from "../../db/types.ts";
import { refreshReactions } from "../../feedback/inbox/reactions.ts";
import { inboxTables } from "../../feedback/inbox/tables.ts";
import { versionNameOf } from "../../logs/logs.ts";
import { logTables } from "../../logs/tables.ts";
import { addDays, calendarOf } from "./calendar.ts";

interface Day {
  start: Date;
  end: Date;
}

/** Counts for one version on one day. */
interface Cell {
  versionId: number | null;
  logs?: number | null;
  up?: number | null;
  down?: number | null;
}

const OTHER_DAY = -1;
/** Between these, other requests get a turn. */
const DAYS_AT_ONCE = 10;

/** The place of a log's day, or null without a log. SQLite knows no time zones, so this bisects the days. */
export function dayOf(db: Reader, days: Day[]): SQL<number | null> {
  const { logs } = logTables(db);
  const edges = [...days.map(({ start }) => start), ...days.slice(-1).map(({ end }) => end)];
  const among = (first: number, last: number): SQL => {
    const middle = Math.ceil((first + last) / 2);
    const edge = edges[middle];
    if (first === last || !edge) return sql.raw(String(first === days.length ? OTHER_DAY : first));
    return sql`case when ${lt(logs.createdAt, edge)} then ${among(first, middle - 1)} else ${among(middle, last)} end`;
  };
  return sql`case when ${logs.createdAt} is not null then ${among(OTHER_DAY, days.length)} end`.mapWith(
    Number,
  );
}

/**
 * A query for each day needs no sorting by day. Feedback counts on its
 * log's day, so that a day's figures are all about the same answers.
 */
async function cellsOf(db: Reader, projectId: number, { start, end }: Day): Promise<Cell[]> {
  const { logVolume: volume } = logTables(db);
  const { reactions } = inboxTables(db);
  const isWithin = (table: { projectId: PgColumn }, time: PgColumn) =>
    and(eq(table.projectId, projectId), gte(time, start), lt(time, end));
  const logs = await db
    .select({ versionId: sql`nullif(${volume.appVersionId}, 0)`.mapWith(Number), logs: sumOf(volume.logs) })
    .from(volume)
    .where(and(isWithin(volume, volume.startsAt), gt(volume.logs, 0)))
    .groupBy(volume.appVersionId);
  const verdicts = await db
    .select({ versionId: reactions.appVersionId, up: sumOf(reactions.up), down: sumOf(reactions.down) })
    .from(reactions)
    .where(and(isWithin(reactions, reactions.loggedAt), sql`up + down > 0`))
    .groupBy(reactions.appVersionId);
  return [...logs, ...verdicts];
}

async function countAwaitingLog(db: Reader, projectId: number): Promise<number> {
  const { reactions } = inboxTables(db);
  const early = await db
    .select({ verdicts: sumOf(sql`up + down`) })
    .from(reactions)
    .where(and(eq(reactions.projectId, projectId), isNull(reactions.logSeq)));
  return only(early).verdicts ?? 0;
}

function tallyOf(cells: Cell[] = []): Tally {
  const sum = (field: "logs" | "up" | "down"): number =>
    cells.reduce((total, cell) => total + (cell[field] ?? 0), 0);
  const [up, down] = [sum("up"), sum("down")];
  const downRate = up + down > 0 ? down / (up + down) : null;
  const interval = downRate === null ? null : wilsonInterval(downRate, up + down);
  return { logs: sum("logs"), up, down, downRate, interval };
}

async function byVersion(db: Reader, projectId: number, cells: Cell[]): Promise<ProductionVersion[]> {
  const { apps, appVersions } = appTables(db);
  const groups = groupBy(cells, ({ versionId }) => versionId);
  const versions = await db
    .select({
      id: appVersions.id,
      app: apps.name,
      version: appVersions.number,
      definition: appVersions.definition,
    })
    .from(appVersions)
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .where(eq(apps.projectId, projectId))
    .orderBy(apps.name, desc(appVersions.number));
  const named = versions.map(({ definition, ...version }) => ({
    ...version,
    versionName: versionNameOf(definition),
  }));
  return [...named, { id: null, app: null, version: null, versionName: null }]
    .filter(({ id }) => groups.has(id))
    .map(({ id, ...version }) => ({ ...version, ...tallyOf(groups.get(id)) }));
}

async function lastLogTime(db: Reader, projectId: number): Promise<Date | undefined> {
  const { logs } = logTables(db);
  const [last] = await db
    .select({ createdAt: logs.createdAt })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), isNull(logs.runId)))
    .orderBy(desc(logs.createdAt))
    .limit(1);
  return last?.createdAt;
}

export function daysOf({ timeZone, ...query }: ProductionQuery): {
  days: (Day & { date: string })[];
  span: Day;
} {
  const { dateAt, startOf } = calendarOf(timeZone);
  const lastDay = query.lastDay ?? dateAt(new Date());
  const firstDay = addDays(lastDay, 1 - query.days);
  const spanOf = (first: string, last: string): Day => ({
    start: startOf(first),
    end: startOf(addDays(last, 1)),
  });
  const days = Array.from({ length: query.days }, (_, place) => {
    const date = addDays(firstDay, place);
    return { date, ...spanOf(date, date) };
  });
  return { days, span: spanOf(firstDay, lastDay) };
}

export async function productionTrendOf(
  db: Db,
  projectId: number,
  query: ProductionQuery,
): Promise<ProductionTrend> {
  const { timeZone } = query;
  await refreshReactions(db, projectId);
  const days: ProductionTrend["days"] = [];
  const cells: Cell[] = [];
  for (const { date, start, end } of daysOf(query).days) {
    const ofDay = await cellsOf(db, projectId, { start, end });
    days.push({ date, start: start.toISOString(), end: end.toISOString(), ...tallyOf(ofDay) });
    cells.push(...ofDay);
    if (days.length % DAYS_AT_ONCE === 0) await nextTurn();
  }
  const lastLog = await lastLogTime(db, projectId);
  return {
    timeZone,
    total: tallyOf(cells),
    days,
    versions: await byVersion(db, projectId, cells),
    awaitingLog: await countAwaitingLog(db, projectId),
    lastLogDay: lastLog ? calendarOf(timeZone).dateAt(lastLog) : null,
  };
}

import { and, count, desc, eq, gte, isNull, lt, type SQL, sql } from "drizzle-orm";
import type {
  ProductionQuery,
  ProductionTrend,
  ProductionVersion,
  Tally,
} from "../../../shared/production-trend.ts";
import { wilsonInterval } from "../../../shared/statistics/rate.ts";
import { appTables } from "../../apps/tables.ts";
import { countWhere, groupBy } from "../../db/queries.ts";
import type { Reader } from "../../db/types.ts";
import { feedbackTables } from "../../feedback/tables.ts";
import { logTables } from "../../logs/tables.ts";
import { addDays, calendarOf } from "./calendar.ts";

interface Day {
  start: Date;
  end: Date;
}

/** Counts for one version on one day, which is given by its place among the days. */
interface Cell {
  day: number | null;
  versionId: number | null;
  logs?: number;
  up?: number;
  down?: number;
}

const OTHER_DAY = -1;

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

// PostgreSQL does not see that two expressions with bound values are the same one.
const BY_DAY_AND_VERSION = sql`1, 2`;

function countLogs(db: Reader, projectId: number, days: Day[], span: Day): Promise<Cell[]> {
  const { logs } = logTables(db);
  const inSpan = and(gte(logs.createdAt, span.start), lt(logs.createdAt, span.end));
  return db
    .select({ day: dayOf(db, days), versionId: logs.appVersionId, logs: count() })
    .from(logs)
    .where(and(eq(logs.projectId, projectId), isNull(logs.runId), inSpan))
    .groupBy(BY_DAY_AND_VERSION);
}

/** Feedback counts on its log's day, so that a day's figures are all about the same answers. */
function countFeedback(db: Reader, projectId: number, days: Day[]): Promise<Cell[]> {
  const { logs } = logTables(db);
  const { feedback } = feedbackTables(db);
  return db
    .select({
      day: dayOf(db, days),
      versionId: logs.appVersionId,
      up: countWhere(eq(feedback.verdict, "up")),
      down: countWhere(eq(feedback.verdict, "down")),
    })
    .from(feedback)
    .leftJoin(logs, and(eq(logs.projectId, feedback.projectId), eq(logs.id, feedback.logId)))
    .where(and(eq(feedback.projectId, projectId), feedback.latest, isNull(logs.runId)))
    .groupBy(BY_DAY_AND_VERSION);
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
    versionName: typeof definition.version === "string" ? definition.version : null,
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
  db: Reader,
  projectId: number,
  query: ProductionQuery,
): Promise<ProductionTrend> {
  const { timeZone } = query;
  const { days, span } = daysOf(query);
  const [volume, verdicts, lastLog] = await Promise.all([
    countLogs(db, projectId, days, span),
    countFeedback(db, projectId, days),
    lastLogTime(db, projectId),
  ]);
  const cells = [...volume, ...verdicts].filter(({ day }) => day !== null && day !== OTHER_DAY);
  const ofDay = groupBy(cells, ({ day }) => day);
  const awaiting = tallyOf(verdicts.filter(({ day }) => day === null));
  return {
    timeZone,
    total: tallyOf(cells),
    days: days.map(({ date, start, end }, place) => ({
      date,
      start: start.toISOString(),
      end: end.toISOString(),
      ...tallyOf(ofDay.get(place)),
    })),
    versions: await byVersion(db, projectId, cells),
    awaitingLog: awaiting.up + awaiting.down,
    lastLogDay: lastLog ? calendarOf(timeZone).dateAt(lastLog) : null,
  };
}

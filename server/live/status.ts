import { and, count, desc, eq, gte, inArray, isNull, lt, sql } from "drizzle-orm";
import type { ProductionQuery } from "../../shared/analysis/production-trend.ts";
import { messageOf } from "../../shared/errors.ts";
import type {
  LiveCheck,
  LiveOffer,
  LiveOutcome,
  LiveStatus,
  LiveTally,
  LiveTrend,
} from "../../shared/live/live.ts";
import { wilsonInterval } from "../../shared/statistics/rate.ts";
import { measurementsOf } from "../analysis/calibration/measurement.ts";
import { dayOf, daysOf } from "../analysis/trends/production.ts";
import type { Reader } from "../db/types.ts";
import { logTables } from "../logs/tables.ts";
import type { Operator } from "../operator/operator.ts";
import { servedNames } from "../serving/served-apps.ts";
import { recentAlerts } from "./alerts/alerts.ts";
import { spentToday } from "./checks/budget.ts";
import { liveChecksOf } from "./checks/checks.ts";
import { callsModel } from "./checks/needs.ts";
import { compileLive, storedChecks } from "./checks/sources.ts";
import { schedulesOf } from "./schedules.ts";
import { liveSettingsOf } from "./settings.ts";
import { type CheckSource, liveTables, type StoredLiveCheck } from "./tables.ts";

const WEEK_MS = 7 * 86_400_000;
const NONE = { passed: 0, failed: 0, errors: 0, waiting: 0, inapplicable: 0, overBudget: 0, unanswered: 0 };

function tallyOf(cells: { outcome: LiveOutcome; logs: number }[]): LiveTally {
  const counts = { ...NONE };
  for (const { outcome, logs } of cells) counts[outcome] += logs;
  const scored = counts.passed + counts.failed + counts.errors;
  const passRate = scored > 0 ? counts.passed / scored : null;
  return { ...counts, passRate, interval: passRate === null ? null : wilsonInterval(passRate, scored) };
}

async function described(db: Reader, projectId: number, name: string, version: number, source: CheckSource) {
  const { definition, basis, runId = null } = source;
  const [measurement = null] = await measurementsOf(db, projectId, [{ name, version, definition, basis }]);
  return { name, version, definition, runId, measurement, model: basis?.judge?.model ?? null };
}

export async function statusOfCheck(db: Reader, check: StoredLiveCheck): Promise<LiveCheck> {
  const { liveResults: table } = liveTables(db);
  const { id, projectId, name, version, source, filter, sample, paused, lookBack, error } = check;
  const isRecent = gte(table.at, new Date(Date.now() - WEEK_MS));
  // Each outcome is named, so that the index can be read from a week ago on.
  const outcomes = Object.keys(NONE) as LiveOutcome[];
  const cells = await db
    .select({ outcome: table.outcome, logs: count() })
    .from(table)
    .where(and(eq(table.checkId, id), inArray(table.outcome, outcomes), isRecent))
    .groupBy(table.outcome);
  async function lastReason(outcome: LiveOutcome): Promise<string | null> {
    const [last] = await db
      .select({ reason: table.reason })
      .from(table)
      .where(and(eq(table.checkId, id), eq(table.outcome, outcome), isRecent))
      .orderBy(desc(table.at))
      .limit(1);
    return last?.reason ?? null;
  }
  return {
    ...(await described(db, projectId, name, version, source)),
    ...{ filter, sample, paused, lookBack, error, fall: check.watch.fall },
    callsModel: callsModel(source.definition),
    createdAt: check.createdAt.toISOString(),
    week: tallyOf(cells),
    lastError: await lastReason("errors"),
    lastSkip: await lastReason("inapplicable"),
  };
}

export async function liveStatusOf(db: Reader, projectId: number): Promise<LiveStatus> {
  const settings = await liveSettingsOf(db, projectId);
  const checks: LiveCheck[] = [];
  for (const check of await liveChecksOf(db, projectId)) checks.push(await statusOfCheck(db, check));
  return {
    checks,
    settings,
    today: await spentToday(db, projectId, settings),
    schedules: await schedulesOf(db, projectId),
    alerts: await recentAlerts(db, projectId),
  };
}

/** What a live check, a webhook and a schedule can be made of here. Of each check, the version last run. */
export async function liveOfferOf(db: Reader, operator: Operator, projectId: number): Promise<LiveOffer> {
  const checks: LiveOffer["checks"] = [];
  for (const check of await storedChecks(db, projectId)) {
    if (checks.some(({ name }) => name === check.name)) continue;
    const refusal = await compileLive(operator, check).then(() => null, messageOf);
    checks.push({ ...(await described(db, projectId, check.name, check.version, check)), refusal });
  }
  const { providers, hosts, secrets } = operator.config;
  const apps = (await servedNames(db, projectId)).map(({ name }) => name);
  return { checks, providers: Object.keys(providers), hosts, secrets: secrets.map(({ name }) => name), apps };
}

/** A verdict counts on its log's day, as feedback does. */
export async function liveTrendOf(db: Reader, projectId: number, query: ProductionQuery): Promise<LiveTrend> {
  const { liveResults: table } = liveTables(db);
  const { logs } = logTables(db);
  const { days, span } = daysOf(query);
  const inSpan = and(isNull(logs.runId), gte(logs.createdAt, span.start), lt(logs.createdAt, span.end));
  const checks: LiveTrend["checks"] = [];
  for (const { id, name } of await liveChecksOf(db, projectId)) {
    const cells = await db
      .select({ day: dayOf(db, days), outcome: table.outcome, logs: count() })
      .from(table)
      .innerJoin(logs, and(eq(logs.projectId, projectId), eq(logs.id, table.logId)))
      .where(and(eq(table.checkId, id), inSpan))
      .groupBy(sql`1, 2`);
    checks.push({
      name,
      total: tallyOf(cells),
      days: days.map(({ date, start, end }, place) => ({
        ...{ date, start: start.toISOString(), end: end.toISOString() },
        ...tallyOf(cells.filter(({ day }) => day === place)),
      })),
    });
  }
  return { checks };
}

import { and, desc, eq, exists, gte, isNull, max, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import type { InboxCounts, InboxItem, InboxState } from "../../../shared/inbox.ts";
import { appTables } from "../../apps/tables.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { countWhere, cursorKey, pageOf } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { runTables } from "../../runs/tables.ts";
import { feedbackTables } from "../tables.ts";
import { receptionsOf } from "./reports.ts";
import { inboxTables } from "./tables.ts";

/** A row for each log that has a thumbs-down, a flag or a failed check. It reads reports alone, however many logs there are. */
function reportedLogs(db: Reader, projectId: number) {
  const { feedback, flags } = feedbackTables(db);
  const { checkFailures: failures, dismissals, promotions } = inboxTables(db);
  const reports = db
    .select({
      logId: feedback.logId,
      createdAt: feedback.createdAt,
      weight: sql<number>`case when ${feedback.powerUser} then 1 else 0 end`.as("weight"),
    })
    .from(feedback)
    .where(and(eq(feedback.projectId, projectId), feedback.latest, eq(feedback.verdict, "down")))
    .unionAll(
      db
        .select({ logId: flags.logId, createdAt: flags.createdAt, weight: sql<number>`0`.as("weight") })
        .from(flags)
        .where(eq(flags.projectId, projectId)),
    )
    .unionAll(
      db
        .select({
          logId: failures.logId,
          createdAt: failures.createdAt,
          weight: sql<number>`-1`.as("weight"),
        })
        .from(failures)
        .where(eq(failures.projectId, projectId)),
    )
    .as("reports");
  const reported = db
    .select({
      logId: reports.logId,
      reportedAt: sql`max(${reports.createdAt})`.mapWith(feedback.createdAt).as("reported_at"),
      power: sql`max(${reports.weight})`.mapWith(Number).as("power"),
    })
    .from(reports)
    .groupBy(reports.logId)
    .as("reported");

  const isPromoted = exists(
    db
      .select({ logId: promotions.logId })
      .from(promotions)
      .where(and(eq(promotions.projectId, projectId), eq(promotions.logId, reported.logId))),
  );
  const isDismissed = exists(
    db
      .select({ logId: dismissals.logId })
      .from(dismissals)
      .where(
        and(
          eq(dismissals.projectId, projectId),
          eq(dismissals.logId, reported.logId),
          gte(dismissals.createdAt, reported.reportedAt),
        ),
      ),
  );
  const isIn: Record<InboxState, SQL> = {
    open: sql`(not ${isPromoted} and not ${isDismissed})`,
    dismissed: sql`(not ${isPromoted} and ${isDismissed})`,
    promoted: isPromoted,
  };
  // A report may come before its log, and shows once that is there.
  const { logs } = logTables(db);
  return { reported, isIn, isItsLog: and(eq(logs.projectId, projectId), eq(logs.id, reported.logId)) };
}

/** Power users' reports, other people's, and then those of checks alone, which may be many. Each newest first. */
export async function listInbox(
  db: Reader,
  projectId: number,
  { state, limit, cursor }: PageQuery & { state: InboxState },
): Promise<Page<InboxItem>> {
  const { logs } = logTables(db);
  const { apps, appVersions } = appTables(db);
  const { reported, isIn, isItsLog } = reportedLogs(db, projectId);
  const [power, time, seq] = cursorKey(cursor, 3);
  const isLater =
    time === undefined
      ? undefined
      : sql`(${reported.power}, ${reported.reportedAt}, ${logs.seq}) <
          (${power}, ${sql.param(new Date(time), logs.createdAt)}, ${seq})`;
  const rows = await db
    .select({
      logId: logs.id,
      app: apps.name,
      version: appVersions.number,
      input: logs.inputPreview,
      output: logs.outputPreview,
      reportedAt: reported.reportedAt,
      power: reported.power,
      seq: logs.seq,
    })
    .from(reported)
    .innerJoin(logs, isItsLog)
    .leftJoin(appVersions, eq(appVersions.id, logs.appVersionId))
    .leftJoin(apps, eq(apps.id, sql`coalesce(${logs.appId}, ${appVersions.appId})`))
    .where(and(isIn[state], isLater))
    .orderBy(desc(reported.power), desc(reported.reportedAt), desc(logs.seq))
    .limit(limit + 1);
  const { items, nextCursor } = pageOf(rows, limit, (row) => [row.power, row.reportedAt.getTime(), row.seq]);
  const receptionOf = await receptionsOf(
    db,
    projectId,
    items.map(({ logId }) => logId),
  );
  return {
    items: items.map(({ power, seq: _, reportedAt, ...item }) => ({
      ...item,
      powerUser: power > 0,
      reportedAt: reportedAt.toISOString(),
      reports: receptionOf(item.logId).reports,
    })),
    nextCursor,
  };
}

/** Where a chat is offered to go: the dataset last promoted to, or else last run, for its app and for any. */
async function usualDatasets(
  db: Reader,
  projectId: number,
): Promise<Pick<InboxCounts, "dataset" | "appDatasets">> {
  const { apps, appVersions } = appTables(db);
  const { datasets } = datasetTables(db);
  const { promotions } = inboxTables(db);
  const { logs } = logTables(db);
  const { runs } = runTables(db);
  const pair = { app: apps.name, dataset: datasets.name };
  const promoted = await db
    .select(pair)
    .from(promotions)
    .innerJoin(datasets, eq(datasets.id, promotions.datasetId))
    .leftJoin(logs, and(eq(logs.projectId, projectId), eq(logs.id, promotions.logId)))
    .leftJoin(apps, eq(apps.id, logs.appId))
    .where(and(eq(promotions.projectId, projectId), isNull(datasets.archivedAt)))
    .groupBy(apps.name, datasets.name)
    .orderBy(desc(max(promotions.seq)));
  const run = await db
    .select(pair)
    .from(runs)
    .innerJoin(datasets, eq(datasets.id, runs.datasetId))
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .where(and(eq(runs.projectId, projectId), isNull(datasets.archivedAt)))
    .groupBy(apps.name, datasets.name)
    .orderBy(desc(max(runs.number)));
  const pairs = [...promoted, ...run];
  return {
    dataset: pairs[0]?.dataset ?? null,
    appDatasets: pairs.flatMap(({ app, dataset }, index) =>
      app !== null && pairs.findIndex((one) => one.app === app) === index ? { app, dataset } : [],
    ),
  };
}

export async function countInbox(db: Reader, projectId: number): Promise<InboxCounts> {
  const { reported, isIn, isItsLog } = reportedLogs(db, projectId);
  const counts = await db
    .select({
      open: countWhere(isIn.open),
      powerUsers: countWhere(and(sql`${reported.power} = 1`, isIn.open)),
      dismissed: countWhere(isIn.dismissed),
      promoted: countWhere(isIn.promoted),
    })
    .from(reported)
    .innerJoin(logTables(db).logs, isItsLog);
  return { ...only(counts), ...(await usualDatasets(db, projectId)) };
}

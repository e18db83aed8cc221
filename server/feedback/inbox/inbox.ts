import { and, count, desc, eq, isNull, max, type SQL, sql } from "drizzle-orm";
import type { Page, PageQuery } from "../../../shared/api.ts";
import type { InboxCounts, InboxItem, InboxState } from "../../../shared/feedback/inbox.ts";
import { appTables } from "../../apps/tables.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { cursorKey, pageOf } from "../../db/queries.ts";
import { type Db, only, type Reader } from "../../db/types.ts";
import { logTables } from "../../logs/tables.ts";
import { runTables } from "../../runs/tables.ts";
import { refreshReactions } from "./reactions.ts";
import { receptionsOf } from "./reports.ts";
import { inboxTables } from "./tables.ts";

/** Power users' reports, other people's, and then those of checks alone, which may be many. Each newest first. */
export async function listInbox(
  db: Db,
  projectId: number,
  { state, limit, cursor }: PageQuery & { state: InboxState },
): Promise<Page<InboxItem>> {
  const { logs } = logTables(db);
  const { apps, appVersions } = appTables(db);
  const { reactions } = inboxTables(db);
  const [power, time, seq] = cursorKey(cursor, 3);
  const isLater =
    time === undefined
      ? undefined
      : sql`(${reactions.power}, ${reactions.reportedAt}, ${reactions.logSeq}) <
          (${power}, ${sql.param(new Date(time), logs.createdAt)}, ${seq})`;
  await refreshReactions(db, projectId);
  const rows = await db
    .select({
      logId: logs.id,
      app: apps.name,
      version: appVersions.number,
      input: logs.inputPreview,
      output: logs.outputPreview,
      reportedAt: reactions.reportedAt,
      power: reactions.power,
      seq: logs.seq,
    })
    .from(reactions)
    .innerJoin(logs, and(eq(logs.projectId, projectId), eq(logs.id, reactions.logId)))
    .leftJoin(appVersions, eq(appVersions.id, logs.appVersionId))
    .leftJoin(apps, eq(apps.id, sql`coalesce(${logs.appId}, ${appVersions.appId})`))
    .where(and(eq(reactions.projectId, projectId), eq(reactions.state, state), isLater))
    .orderBy(desc(reactions.power), desc(reactions.reportedAt), desc(reactions.logSeq))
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

export async function countInbox(db: Db, projectId: number): Promise<InboxCounts> {
  const { reactions } = inboxTables(db);
  await refreshReactions(db, projectId);
  const countOf = async (state: InboxState, also?: SQL): Promise<number> => {
    const isCounted = and(eq(reactions.projectId, projectId), eq(reactions.state, state), also);
    return only(await db.select({ logs: count() }).from(reactions).where(isCounted)).logs;
  };
  return {
    open: await countOf("open"),
    powerUsers: await countOf("open", eq(reactions.power, 1)),
    dismissed: await countOf("dismissed"),
    promoted: await countOf("promoted"),
    ...(await usualDatasets(db, projectId)),
  };
}

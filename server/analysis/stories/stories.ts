import { and, eq, gte, isNull, type SQL, sql } from "drizzle-orm";
import type { PageQuery } from "../../../shared/api.ts";
import {
  type Story,
  type StoryFilter,
  type StoryPage,
  storyStateSchema,
} from "../../../shared/feedback/case-story.ts";
import { appTables } from "../../apps/tables.ts";
import { getDataset } from "../../datasets/datasets.ts";
import { datasetTables } from "../../datasets/tables.ts";
import { cursorKey, groupBy } from "../../db/queries.ts";
import { only, type Reader } from "../../db/types.ts";
import { receptionsOf } from "../../feedback/inbox/reports.ts";
import { inboxTables } from "../../feedback/inbox/tables.ts";
import { logTables } from "../../logs/tables.ts";
import { verdictOf } from "../../review/standing.ts";
import { runTables } from "../../runs/tables.ts";
import { type Appearance, plotOf } from "./plot.ts";

const STATES = storyStateSchema.options;

const keyOf = ({ datasetId, caseId }: { datasetId: number; caseId: string }): string =>
  `${datasetId} ${caseId}`;

/** The links of the cases that are in use, by case. */
async function linksOf(db: Reader, isWanted: SQL | undefined) {
  const { promotions } = inboxTables(db);
  const { datasets, caseRevisions } = datasetTables(db);
  const { logs } = logTables(db);
  const { apps, appVersions } = appTables(db);
  const isItsCase = and(
    eq(caseRevisions.datasetId, promotions.datasetId),
    eq(caseRevisions.caseId, promotions.caseId),
    isNull(caseRevisions.toVersion),
  );
  const rows = await db
    .select({ link: promotions, dataset: datasets.name, input: caseRevisions.inputPreview, app: apps.name })
    .from(promotions)
    .innerJoin(datasets, and(eq(datasets.id, promotions.datasetId), isNull(datasets.archivedAt)))
    .innerJoin(caseRevisions, isItsCase)
    .leftJoin(logs, and(eq(logs.projectId, promotions.projectId), eq(logs.id, promotions.logId)))
    .leftJoin(appVersions, eq(appVersions.id, logs.appVersionId))
    .leftJoin(apps, eq(apps.id, sql`coalesce(${logs.appId}, ${appVersions.appId})`))
    .where(isWanted)
    .orderBy(promotions.seq);
  return groupBy(rows, ({ link }) => keyOf(link));
}

/** Of several repeats, the worst decides. */
const WORST_FIRST: Appearance["outcome"][] = ["fail", "error", "pass", "unreviewed"];

/** Each run of these cases that began after their promotion, by case and oldest first. */
async function appearancesOf(
  db: Reader,
  projectId: number,
  isWanted: SQL | undefined,
): Promise<Map<string, Appearance[]>> {
  const { promotions } = inboxTables(db);
  const { runs, results } = runTables(db);
  const { apps, appVersions } = appTables(db);
  const promoted = db
    .select({
      datasetId: promotions.datasetId,
      caseId: promotions.caseId,
      since: sql`min(${promotions.createdAt})`.as("since"),
    })
    .from(promotions)
    .where(isWanted)
    .groupBy(promotions.datasetId, promotions.caseId)
    .as("promoted");
  const isSince = and(eq(runs.datasetId, promoted.datasetId), gte(runs.createdAt, promoted.since));
  const rows = await db
    .select({
      datasetId: runs.datasetId,
      caseId: results.caseId,
      status: results.status,
      verdict: sql`case when ${eq(results.status, "unscored")} then ${verdictOf(db, projectId, results)} end`,
      logId: results.logId,
      reason: results.reason,
      runId: runs.id,
      runNumber: runs.number,
      batchId: runs.batchId,
      createdAt: runs.createdAt,
      app: apps.name,
      version: appVersions.number,
    })
    .from(promoted)
    // A re-scoring asks no app, so it is no news of one.
    .innerJoin(runs, and(eq(runs.projectId, projectId), isSince, isNull(runs.rescoredFrom)))
    .innerJoin(results, and(eq(results.runId, runs.id), eq(results.caseId, promoted.caseId)))
    .innerJoin(appVersions, eq(appVersions.id, runs.appVersionId))
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .orderBy(runs.number, results.repeat);

  function appearanceOf({
    datasetId,
    caseId,
    status,
    verdict,
    createdAt,
    ...rest
  }: (typeof rows)[number]): Appearance {
    const reviewed = verdict === "up" ? "pass" : verdict === "down" ? "fail" : "unreviewed";
    const outcome = ({ passed: "pass", failed: "fail", error: "error", unscored: reviewed } as const)[status];
    return {
      ...rest,
      outcome,
      by: status === "unscored" ? "reviews" : "checks",
      createdAt: createdAt.toISOString(),
    };
  }
  const worstOf = (repeats: typeof rows): Appearance =>
    only(
      repeats
        .map(appearanceOf)
        .sort((a, b) => WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome)),
    );
  return new Map(
    [...groupBy(rows, keyOf)].map(([key, ofCase]) => [
      key,
      [...groupBy(ofCase, ({ runId }) => runId).values()].map(worstOf),
    ]),
  );
}

async function conditionOf(db: Reader, projectId: number, { dataset, caseId, logId }: StoryFilter) {
  const { promotions } = inboxTables(db);
  const ofProject = eq(promotions.projectId, projectId);
  const casesOfLog = db
    .select({ datasetId: promotions.datasetId, caseId: promotions.caseId })
    .from(promotions)
    .where(and(ofProject, eq(promotions.logId, logId ?? "")));
  return and(
    ofProject,
    dataset === undefined
      ? undefined
      : eq(promotions.datasetId, (await getDataset(db, projectId, dataset)).id),
    caseId === undefined ? undefined : eq(promotions.caseId, caseId),
    logId === undefined ? undefined : sql`(${promotions.datasetId}, ${promotions.caseId}) in ${casesOfLog}`,
  );
}

/** The stories of promoted cases: those that need a person first, and then the newest. */
export async function listStories(
  db: Reader,
  projectId: number,
  { limit, cursor, ...filter }: PageQuery & StoryFilter,
): Promise<StoryPage> {
  const isWanted = await conditionOf(db, projectId, filter);
  const appearances = await appearancesOf(db, projectId, isWanted);
  const all = [...(await linksOf(db, isWanted))]
    .map(([key, links]) => ({ links, ...plotOf(appearances.get(key) ?? [], only(links).app) }))
    .reverse()
    .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));

  const kept = all.filter(({ state }) => state === (filter.state ?? state));
  const offset = Math.max(0, cursorKey(cursor)[0] ?? 0);
  const page = kept.slice(offset, offset + limit);
  const logIds = page.flatMap(({ links }) => links.map(({ link }) => link.logId));
  const receptionOf = await receptionsOf(db, projectId, logIds);
  const items = page.map(({ links, ...plot }): Story => {
    const { dataset, input, link } = only(links);
    const logs = links.map(({ link: { logId, attached, author, createdAt } }) => {
      return {
        logId,
        attached,
        author,
        promotedAt: createdAt.toISOString(),
        reports: receptionOf(logId).reports,
      };
    });
    return { dataset, caseId: link.caseId, input, logs, ...plot };
  });
  const counts = STATES.map((state) => [state, all.filter((story) => story.state === state).length]);
  return {
    items,
    nextCursor: kept.length > offset + limit ? String(offset + limit) : null,
    counts: Object.fromEntries(counts),
  };
}

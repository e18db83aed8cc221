import type { KnowledgeStatus } from "../../shared/apps/knowledge.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Reach } from "../base/reach.ts";
import type { Db } from "../db/types.ts";
import type { Schedule } from "./schedule.ts";
import { crawlAnew } from "./sources/parts.ts";
import type { Site } from "./sources/site.ts";
import { findCrawl, isCrawl, storedKnowledge } from "./store.ts";
import { knowledgeTables, type StoredCrawl } from "./tables.ts";

/** Twice as long as a crawl may take. A request that is older was lost with its process. */
const REQUEST_LIFE_MS = 10 * 60_000;

/** A failure waits for the next turn too, so that a site that is down is not asked every minute. */
export function stateOfCrawl(
  crawl: StoredCrawl | undefined,
  schedule: Schedule | undefined,
): NonNullable<KnowledgeStatus["crawl"]> {
  const lastTry = crawl?.failedAt ?? crawl?.crawledAt;
  return {
    crawledAt: crawl?.crawledAt?.toISOString() ?? null,
    nextAt: schedule ? (lastTry ? schedule(lastTry) : new Date()).toISOString() : null,
    refreshing: Date.now() - (crawl?.requestedAt?.getTime() ?? 0) < REQUEST_LIFE_MS,
    error: crawl?.error ?? null,
  };
}

export async function requestRefresh(db: Db, projectId: number, { key }: Site): Promise<void> {
  const { knowledgeCrawls: crawls } = knowledgeTables(db);
  const requestedAt = new Date();
  await db.tx((tx) =>
    tx
      .insert(crawls)
      .values({ projectId, key, requestedAt })
      .onConflictDoUpdate({ target: [crawls.projectId, crawls.key], set: { requestedAt } }),
  );
}

/** Crawls the site if that is still wanted. A failure is noted, and leaves the earlier content in use. */
export async function refreshIfRequested(
  db: Db,
  projectId: number,
  site: Site,
  { reach, signal, mask }: { reach: Reach; signal: AbortSignal; mask: (text: string) => string },
): Promise<void> {
  if (!(await findCrawl(db, projectId, site.key))?.requestedAt) return;
  const failure = await crawlAnew(site, reach, storedKnowledge(db, projectId), signal).then(
    () => undefined,
    (error: unknown) =>
      signal.aborted ? undefined : { failedAt: new Date(), error: mask(messageOf(error)) },
  );
  const { knowledgeCrawls } = knowledgeTables(db);
  await db.tx((tx) =>
    tx
      .update(knowledgeCrawls)
      .set({ requestedAt: null, ...failure })
      .where(isCrawl(tx, projectId, site.key)),
  );
}

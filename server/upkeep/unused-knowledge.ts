import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { valueAt } from "../../shared/values.ts";
import { appTables } from "../apps/tables.ts";
import { chunksOf } from "../db/queries.ts";
import type { Db, Reader, Tx } from "../db/types.ts";
import { findListing } from "../knowledge/store.ts";
import { knowledgeTables } from "../knowledge/tables.ts";
import { runTables } from "../runs/tables.ts";
import { editorTables } from "../serving/editor/tables.ts";

/** Content is saved before the version or run that refers to it, and a running app may search an earlier crawl. */
const GRACE_MS = 86_400_000;
const ROWS_AT_ONCE = 200;

/** The collections that a site's latest crawl, a version, an app in the editor or a run refers to. */
async function collectionsInUse(db: Reader, projectId: number): Promise<Set<unknown>> {
  const { knowledgeCrawls: crawls } = knowledgeTables(db);
  const { apps, appVersions } = appTables(db);
  const { appSuites } = editorTables(db);
  const { runs } = runTables(db);
  const latest = await db.select({ hash: crawls.hash }).from(crawls).where(eq(crawls.projectId, projectId));
  const seen = await db
    .selectDistinct({ entries: runs.knowledge })
    .from(runs)
    .where(and(eq(runs.projectId, projectId), isNotNull(runs.knowledge)));
  const used = new Set<unknown>([
    ...latest.map(({ hash }) => hash),
    ...seen.flatMap(({ entries }) => entries?.map(({ crawl }) => crawl?.hash)),
  ]);
  for (const table of [appVersions, appSuites]) {
    const rows = await db
      .select({ definition: table.definition })
      .from(table)
      .innerJoin(apps, eq(apps.id, table.appId))
      .where(and(eq(apps.projectId, projectId), sql`${table.definition} like '%"files_hash"%'`));
    for (const entry of rows.flatMap(({ definition }) => definition.knowledge))
      used.add(valueAt(entry, "source.files_hash"));
  }
  return used;
}

/** Notes which collections are unused, and gives those that have been so for long enough. */
async function longUnused(tx: Tx, projectId: number): Promise<{ going: string[]; staying: string[] }> {
  const { knowledgeCollections: table } = knowledgeTables(tx);
  const ofProject = eq(table.projectId, projectId);
  const used = await collectionsInUse(tx, projectId);
  const all = await tx.select({ hash: table.hash, since: table.unusedSince }).from(table).where(ofProject);
  const sorted = { going: [] as string[], staying: [] as string[] };
  for (const { hash, since } of all) {
    const unusedSince = used.has(hash) ? null : (since ?? new Date());
    if (unusedSince !== since)
      await tx
        .update(table)
        .set({ unusedSince })
        .where(and(ofProject, eq(table.hash, hash)));
    sorted[unusedSince && Date.now() - unusedSince.getTime() > GRACE_MS ? "going" : "staying"].push(hash);
  }
  return sorted;
}

/** Deletes one collection, with the documents that no other has. Gives whether more are due. */
async function pruneOne(tx: Tx, projectId: number): Promise<boolean> {
  const { knowledgeCollections: collections, knowledgeDocuments: documents } = knowledgeTables(tx);
  await tx.lock(`knowledge ${projectId}`);
  const {
    going: [hash, ...later],
    staying,
  } = await longUnused(tx, projectId);
  if (hash === undefined) return false;
  const documentsOf = async (collection: string): Promise<string[]> =>
    (await findListing(tx, projectId, collection))?.documents.map((document) => document.hash) ?? [];
  const own = new Set(await documentsOf(hash));
  for (const other of [...staying, ...later])
    for (const shared of await documentsOf(other)) own.delete(shared);
  for (const some of chunksOf([...own], ROWS_AT_ONCE))
    await tx.delete(documents).where(and(eq(documents.projectId, projectId), inArray(documents.hash, some)));
  await tx.delete(collections).where(and(eq(collections.projectId, projectId), eq(collections.hash, hash)));
  return later.length > 0;
}

/** A site that is crawled every hour would otherwise leave every state that it was ever in. */
export async function pruneKnowledge(db: Db, signal: AbortSignal): Promise<void> {
  const { knowledgeCollections: table } = knowledgeTables(db);
  for (const { projectId } of await db.selectDistinct({ projectId: table.projectId }).from(table)) {
    let hasMore = true;
    while (hasMore && !signal.aborted) hasMore = await db.tx((tx) => pruneOne(tx, projectId));
  }
}

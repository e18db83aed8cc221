import { and, eq, inArray, isNull, lt, or, type SQL } from "drizzle-orm";
import type { KnowledgeDocument } from "../../shared/apps/knowledge.ts";
import { chunksOf } from "../db/queries.ts";
import type { Db, Reader, Tx } from "../db/types.ts";
import { findProject } from "../projects/projects.ts";
import { type Collection, hashOfListing, type Listing, listingOf } from "./collection.ts";
import { knowledgeTables, type StoredCrawl } from "./tables.ts";

export interface Crawled {
  key: string;
  /** Of the collection that it gave. */
  hash: string;
  crawledAt: string;
}

export interface KnowledgeToSave {
  collections?: Collection[];
  crawls?: Crawled[];
  /** 32-bit floats in base64, by key. */
  vectors?: Record<string, string>;
  deliveries?: string[];
}

/** One project's knowledge. Every call takes and gives plain JSON. */
export interface KnowledgeStore {
  /** Stores with the same id share what a process keeps in memory. */
  id: string;
  /** No site may be crawled. */
  isOffline?: boolean;
  /** Each search takes a site's latest crawl. Otherwise an app keeps the one that it was compiled with. */
  followsRefresh?: boolean;
  listing(hash: string): Promise<Listing | undefined>;
  documents(hash: string): Promise<KnowledgeDocument[]>;
  crawl(key: string): Promise<Crawled | undefined>;
  vectors(keys: string[]): Promise<Record<string, string>>;
  isDelivered(key: string): Promise<boolean>;
  save(content: KnowledgeToSave): Promise<void>;
}

const ROWS_AT_ONCE = 200;

export async function findListing(db: Reader, projectId: number, hash: string): Promise<Listing | undefined> {
  const { knowledgeCollections: table } = knowledgeTables(db);
  const [row] = await db
    .select({ listing: table.listing })
    .from(table)
    .where(and(eq(table.projectId, projectId), eq(table.hash, hash)));
  return row?.listing;
}

export function isCrawl(db: Reader, projectId: number, key: string): SQL | undefined {
  const { knowledgeCrawls: table } = knowledgeTables(db);
  return and(eq(table.projectId, projectId), eq(table.key, key));
}

export async function findCrawl(
  db: Reader,
  projectId: number,
  key: string,
): Promise<StoredCrawl | undefined> {
  const { knowledgeCrawls } = knowledgeTables(db);
  return (
    await db
      .select()
      .from(knowledgeCrawls)
      .where(isCrawl(db, projectId, key))
  )[0];
}

async function saveCollection(tx: Tx, projectId: number, collection: Collection): Promise<void> {
  const { knowledgeCollections: table, knowledgeDocuments } = knowledgeTables(tx);
  const listing = listingOf(collection);
  const hash = hashOfListing(listing);
  if (!(await findListing(tx, projectId, hash))) {
    const rows = collection.documents.map((document, index) => ({
      projectId,
      hash: listing.documents[index]?.hash ?? "",
      document,
    }));
    await tx.insertMany(knowledgeDocuments, rows, { skipConflicts: true });
  }
  // What was skipped is no part of the hash, and may have changed.
  await tx
    .insert(table)
    .values({ projectId, hash, listing })
    .onConflictDoUpdate({ target: [table.projectId, table.hash], set: { listing, unusedSince: null } });
}

/** Safe to repeat. A crawl never replaces a later one. */
export async function saveKnowledge(tx: Tx, projectId: number, content: KnowledgeToSave): Promise<void> {
  const { knowledgeCrawls: crawls, knowledgeVectors, knowledgeDeliveries } = knowledgeTables(tx);
  await tx.lock(`knowledge ${projectId}`);
  for (const collection of content.collections ?? []) await saveCollection(tx, projectId, collection);
  for (const { key, hash, crawledAt: time } of content.crawls ?? []) {
    const crawledAt = new Date(time);
    await tx.insert(crawls).values({ projectId, key }).onConflictDoNothing();
    await tx
      .update(crawls)
      .set({ hash, crawledAt, failedAt: null, error: null })
      .where(and(isCrawl(tx, projectId, key), or(isNull(crawls.crawledAt), lt(crawls.crawledAt, crawledAt))));
  }
  for (const [key, text] of Object.entries(content.vectors ?? {})) {
    const vector = Buffer.from(text, "base64");
    await tx.insert(knowledgeVectors).values({ projectId, key, vector }).onConflictDoNothing();
  }
  for (const key of content.deliveries ?? [])
    await tx.insert(knowledgeDeliveries).values({ projectId, key }).onConflictDoNothing();
}

/** A suite is compiled before its project is made, and so gives the name. Until then nothing is saved. */
export function storedKnowledge(db: Db, project: number | string): KnowledgeStore {
  const { knowledgeDocuments, knowledgeVectors, knowledgeDeliveries } = knowledgeTables(db);
  const NO_PROJECT = 0;
  const projectId = async (): Promise<number> =>
    typeof project === "number" ? project : ((await findProject(db, project))?.id ?? NO_PROJECT);

  return {
    id: JSON.stringify(project),
    listing: async (hash) => findListing(db, await projectId(), hash),
    async documents(hash) {
      const id = await projectId();
      const hashes = (await findListing(db, id, hash))?.documents.map((one) => one.hash) ?? [];
      const found = new Map<string, KnowledgeDocument>();
      for (const some of chunksOf(hashes, ROWS_AT_ONCE)) {
        const rows = await db
          .select()
          .from(knowledgeDocuments)
          .where(and(eq(knowledgeDocuments.projectId, id), inArray(knowledgeDocuments.hash, some)));
        for (const row of rows) found.set(row.hash, row.document);
      }
      return hashes.flatMap((one) => found.get(one) ?? []);
    },
    async crawl(key) {
      const { hash, crawledAt } = (await findCrawl(db, await projectId(), key)) ?? {};
      return hash && crawledAt ? { key, hash, crawledAt: crawledAt.toISOString() } : undefined;
    },
    async vectors(keys) {
      const rows = await db
        .select()
        .from(knowledgeVectors)
        .where(and(eq(knowledgeVectors.projectId, await projectId()), inArray(knowledgeVectors.key, keys)));
      return Object.fromEntries(rows.map(({ key, vector }) => [key, Buffer.from(vector).toString("base64")]));
    },
    async isDelivered(key) {
      const rows = await db
        .select()
        .from(knowledgeDeliveries)
        .where(and(eq(knowledgeDeliveries.projectId, await projectId()), eq(knowledgeDeliveries.key, key)));
      return rows.length > 0;
    },
    async save(content) {
      const id = await projectId();
      if (id !== NO_PROJECT) await db.tx((tx) => saveKnowledge(tx, id, content));
    },
  };
}

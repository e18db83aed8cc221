import type { KnowledgeDocument } from "../../shared/apps/knowledge.ts";
import { defineTables } from "../db/kit.ts";
import { projectColumn } from "../projects/tables.ts";
import type { Listing } from "./collection.ts";

export const knowledgeTables = defineTables((kit) => {
  const knowledgeDocuments = kit.table(
    "knowledge_documents",
    {
      projectId: projectColumn(kit),
      hash: kit.text().notNull(),
      document: kit.json().$type<KnowledgeDocument>().notNull(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.hash] })],
  );
  const knowledgeCollections = kit.table(
    "knowledge_collections",
    {
      projectId: projectColumn(kit),
      hash: kit.text().notNull(),
      listing: kit.json().$type<Listing>().notNull(),
      /** When upkeep found that nothing refers to it. */
      unusedSince: kit.date(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.hash] })],
  );
  /** The content in use for each site, and how its last refresh went. */
  const knowledgeCrawls = kit.table(
    "knowledge_crawls",
    {
      projectId: projectColumn(kit),
      key: kit.text().notNull(),
      /** Of a collection. Null until a crawl has succeeded. */
      hash: kit.text(),
      crawledAt: kit.date(),
      /** Set while a refresh is wanted or under way. */
      requestedAt: kit.date(),
      failedAt: kit.date(),
      error: kit.text(),
    },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.key] })],
  );
  const knowledgeVectors = kit.table(
    "knowledge_vectors",
    { projectId: projectColumn(kit), key: kit.text().notNull(), vector: kit.bytes().notNull() },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.key] })],
  );
  /** The content that an `index_url` has been sent in full. */
  const knowledgeDeliveries = kit.table(
    "knowledge_deliveries",
    { projectId: projectColumn(kit), key: kit.text().notNull() },
    (table) => [kit.primaryKey({ columns: [table.projectId, table.key] })],
  );
  return { knowledgeDocuments, knowledgeCollections, knowledgeCrawls, knowledgeVectors, knowledgeDeliveries };
});

export type StoredCrawl = ReturnType<typeof knowledgeTables>["knowledgeCrawls"]["$inferSelect"];

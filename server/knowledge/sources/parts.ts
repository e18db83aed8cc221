import type { KnowledgeDefinition } from "../../../shared/apps/knowledge.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import type { Reach } from "../../base/reach.ts";
import {
  type Collection,
  hashOfListing,
  KNOWLEDGE_LIMITS,
  type Listing,
  lengthOf,
  listingOf,
  requireAtMost,
} from "../collection.ts";
import type { Schedule } from "../schedule.ts";
import type { Crawled, KnowledgeStore } from "../store.ts";
import { documentOf, NoTextError } from "./read-document.ts";
import type { Site } from "./site.ts";

export interface SourceSetup {
  /** At one entry of `knowledge`. */
  scope: DefinitionScope;
  folder: string;
  reach: Reach;
  store: KnowledgeStore;
}

/** What one kind of source gave. Its text is in `collection`, or else in the store. */
export interface Part {
  hash: string;
  listing: Listing;
  collection?: Collection;
}

interface WebPart extends Part {
  crawled: Crawled;
}

function partOf(collection: Collection): Part {
  const listing = listingOf(collection);
  return { hash: hashOfListing(listing), listing, collection };
}

async function located<Value>(scope: DefinitionScope, work: Promise<Value>): Promise<Value> {
  return work.catch((error: unknown) => {
    throw error instanceof UserError ? scope.error(error.message) : error;
  });
}

export function nameOfEntry({ name }: KnowledgeDefinition, index: number): string {
  return name?.trim() || `knowledge${index > 0 ? ` ${index + 1}` : ""}`;
}

export function inlinePart({ source }: KnowledgeDefinition, name: string): Part {
  const text = [source.text, source.content].filter(Boolean).join("\n\n");
  const collection: Collection = { documents: [], skipped: [] };
  for (const given of [...(text ? [{ name, text, pages: undefined }] : []), ...(source.documents ?? [])]) {
    try {
      collection.documents.push(documentOf(given.name, given.pages ?? given.text ?? ""));
    } catch (error) {
      if (!(error instanceof NoTextError)) throw error;
      collection.skipped.push({ name: given.name, reason: error.message });
    }
  }
  const characters = collection.documents.reduce((sum, document) => sum + lengthOf(document), 0);
  requireAtMost(characters, KNOWLEDGE_LIMITS.inlineCharacters, "characters of inline text");
  return partOf(collection);
}

export async function filesPart(
  { source }: KnowledgeDefinition,
  { scope, folder, reach, store }: SourceSetup,
): Promise<Part | undefined> {
  const patterns = [source.files ?? [], source.filestore?.path || []].flat();
  if (patterns.length === 0) return undefined;
  const place = scope.at("source", source.files ? "files" : "filestore");
  if (reach.files) {
    const { readFiles } = await import("./files.ts");
    const expanded = patterns.map((pattern) => place.expand(pattern));
    return partOf(await located(place, readFiles(expanded, folder)));
  }
  const { files_hash: hash } = source;
  const listing = hash && (await store.listing(hash));
  if (hash && listing) return { hash, listing };
  throw place.error(
    "the server reads no local files, and this project does not hold these. Upload them, or store them with " +
      '"thumbwheel apply FILE"',
  );
}

export async function storedWebPart(
  crawled: Crawled | undefined,
  store: KnowledgeStore,
): Promise<WebPart | undefined> {
  const listing = crawled && (await store.listing(crawled.hash));
  return crawled && listing && { hash: crawled.hash, listing, crawled };
}

export async function crawlAnew(
  site: Site,
  reach: Reach,
  store: KnowledgeStore,
  signal?: AbortSignal,
): Promise<WebPart> {
  const { crawlSite } = await import("./crawl.ts");
  const collection = await crawlSite(site, reach, signal);
  const part = partOf(collection);
  const crawled = { key: site.key, hash: part.hash, crawledAt: new Date().toISOString() };
  await store.save({ collections: [collection], crawls: [crawled] });
  return { ...part, crawled };
}

/** A command has no server to keep a schedule for it, and so refreshes what is due itself. */
export async function webPart(
  site: Site,
  schedule: Schedule | undefined,
  { scope, reach, store }: SourceSetup,
  warn: (warning: string) => void,
): Promise<WebPart> {
  const place = scope.at("source", "web");
  const stored = await storedWebPart(await store.crawl(site.key), store);
  if (!stored) {
    if (store.isOffline) throw place.error("the recordings hold no crawl of this site. Run with --record");
    // Read first, as its fault has a place of its own.
    site.credentials();
    return located(place, crawlAnew(site, reach, store));
  }
  const { crawledAt } = stored.crawled;
  const isDue = schedule && schedule(new Date(crawledAt)) <= new Date();
  if (!isDue || !reach.files || store.isOffline) return stored;
  return crawlAnew(site, reach, store).catch((error: unknown) => {
    warn(`The crawl of ${crawledAt.slice(0, 10)} is used, as a new one failed: ${messageOf(error)}`);
    return stored;
  });
}

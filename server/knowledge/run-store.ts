import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { knowledgeDocumentSchema, skippedDocumentSchema } from "../../shared/apps/knowledge.ts";
import { UserError } from "../../shared/errors.ts";
import { newShortId } from "../base/identity.ts";
import { tryParseJson } from "../base/json.ts";
import { shownPath } from "../base/paths.ts";
import { readText } from "../base/text-files.ts";
import { hashOfListing, listingOf } from "./collection.ts";
import type { KnowledgeStore } from "./store.ts";

const recordedSchema = z.record(
  z.string(),
  z.object({
    crawledAt: z.iso.datetime(),
    documents: z.array(knowledgeDocumentSchema),
    skipped: z.array(skippedDocumentSchema),
  }),
);

/** The same store, for a run that crawls each site and fills each custom index anew, once. */
export function withoutKept(store: KnowledgeStore): KnowledgeStore {
  const since = new Date().toISOString();
  return {
    ...store,
    crawl: (key) => store.crawl(key).then((found) => (found && found.crawledAt >= since ? found : undefined)),
    isDelivered: async () => false,
  };
}

/**
 * For a run with recordings. Its crawls are kept in a file beside them, and it keeps no vectors, so that each
 * is asked for and so is recorded.
 */
export async function recordedKnowledge(
  store: KnowledgeStore,
  recordings: string,
  mode: "record" | "replay",
): Promise<KnowledgeStore> {
  const path = `${recordings.replace(/\.jsonl$/, "")}.crawls.json`;
  const read = recordedSchema.safeParse(existsSync(path) ? tryParseJson(await readText(path)) : {});
  if (!read.success)
    throw new UserError(`${shownPath(path)} is damaged. Restore it, or delete it and run with --record.`);
  const inFile = read.data;
  const usable = mode === "replay" ? { ...inFile } : {};
  const withHash = (hash: string) =>
    Object.values(usable).find((one) => hashOfListing(listingOf(one)) === hash);

  return {
    id: newShortId(),
    isOffline: mode === "replay",
    async listing(hash) {
      const found = withHash(hash);
      return found ? listingOf(found) : store.listing(hash);
    },
    documents: async (hash) => withHash(hash)?.documents ?? store.documents(hash),
    async crawl(key) {
      const found = usable[key];
      return found && { key, hash: hashOfListing(listingOf(found)), crawledAt: found.crawledAt };
    },
    vectors: async () => ({}),
    isDelivered: store.isDelivered,
    async save({ collections: [collection] = [], crawls: [crawl] = [], deliveries }) {
      if (deliveries) await store.save({ deliveries });
      if (!collection || !crawl) return;
      usable[crawl.key] = { crawledAt: crawl.crawledAt, ...collection };
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, `${JSON.stringify({ ...inFile, ...usable }, null, 2)}\n`);
    },
  };
}

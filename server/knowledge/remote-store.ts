import { inHalves } from "../base/batches.ts";
import { operation, type Place, type Store } from "../projects/store.ts";
import { type KnowledgeStore, type KnowledgeToSave, storedKnowledge } from "./store.ts";

const at = ({ db, project }: Place): KnowledgeStore => storedKnowledge(db, project);

export const readListing = operation("read", "read-listing", (place, { key }: { key: string }) =>
  at(place).listing(key),
);
export const readDocuments = operation("read", "read-documents", (place, { key }: { key: string }) =>
  at(place).documents(key),
);
export const readCrawl = operation("read", "read-crawl", (place, { key }: { key: string }) =>
  at(place).crawl(key),
);
export const readDelivery = operation("read", "read-delivery", (place, { key }: { key: string }) =>
  at(place).isDelivered(key),
);
export const readVectors = operation("read", "read-vectors", (place, { keys }: { keys: string[] }) =>
  at(place).vectors(keys),
);
export const keepKnowledge = operation("write", "keep-knowledge", (place, content: KnowledgeToSave) =>
  at(place).save(content),
);

/** The project's knowledge on a server. */
export function remoteKnowledge(store: Store): KnowledgeStore {
  return {
    id: JSON.stringify([store.url, store.project]),
    listing: (key) => store.call(readListing, { key }),
    documents: (key) => store.call(readDocuments, { key }),
    crawl: (key) => store.call(readCrawl, { key }),
    isDelivered: (key) => store.call(readDelivery, { key }),
    vectors: (keys) => store.call(readVectors, { keys }),
    async save({ vectors, ...rest }) {
      if (Object.keys(rest).length > 0) await store.call(keepKnowledge, rest);
      if (!vectors) return;
      await inHalves(Object.entries(vectors), (some) =>
        store.call(keepKnowledge, { vectors: Object.fromEntries(some) }),
      );
    },
  };
}

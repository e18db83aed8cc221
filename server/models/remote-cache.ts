import { gathered, inHalves } from "../base/batches.ts";
import { operation, projectIdAt, type Store } from "../projects/store.ts";
import { type ReplyCache, storedCache } from "./cache.ts";
import type { ModelReply } from "./types.ts";

interface Cached {
  key: string;
  reply: ModelReply;
}

export const readReplies = operation("read", "read-replies", async (place, { keys }: { keys: string[] }) => {
  const cache = storedCache(place.db, await projectIdAt(place));
  const found: Cached[] = [];
  for (const key of keys) {
    const reply = await cache.get(key);
    if (reply) found.push({ key, reply });
  }
  return found;
});

export const saveReplies = operation(
  "write",
  "save-replies",
  async (place, { replies }: { replies: Cached[] }) => {
    const cache = storedCache(place.db, await projectIdAt(place));
    for (const { key, reply } of replies) cache.put(key, reply);
    await cache.flush();
  },
);

/** The project's cache on a server. A fault costs one call, and a broken server is reported by the result's write. */
export function remoteCache(store: Store): ReplyCache {
  const read = gathered((keys: string[]) => store.call(readReplies, { keys }).catch(() => []));
  const write = gathered((all: Cached[]) =>
    inHalves(all, (replies) => store.call(saveReplies, { replies })).catch(() => {}),
  );
  let written: Promise<unknown> = Promise.resolve();
  return {
    get: async (key) => (await read(key)).find((found) => found.key === key)?.reply,
    put(key, reply) {
      written = write({ key, reply });
    },
    flush: async () => void (await written),
  };
}

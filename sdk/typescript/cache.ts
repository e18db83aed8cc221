import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "../../shared/errors.ts";
import { canonicalJson } from "../../shared/values.ts";

export interface CachedReply {
  contentType: string;
  body: string;
  latencyMs: number;
}

export function cacheFile(folder: string, key: unknown): string {
  return join(folder, `${createHash("sha256").update(canonicalJson(key)).digest("hex")}.json`);
}

/** A file that is missing or damaged is a miss. */
export async function readCached(file: string): Promise<CachedReply | undefined> {
  try {
    const reply: CachedReply = JSON.parse(await readFile(file, "utf8"));
    return typeof reply.body === "string" ? reply : undefined;
  } catch {
    return undefined;
  }
}

export async function writeCached(file: string, reply: CachedReply): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, JSON.stringify(reply));
    await rename(draft, file);
  } catch (error) {
    console.warn(`Thumbwheel could not cache a reply: ${messageOf(error)}`);
  }
}

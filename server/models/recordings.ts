import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { UserError } from "../../shared/errors.ts";
import { canonicalJson } from "../../shared/values.ts";
import { hashOf } from "../base/identity.ts";
import { shownPath } from "../base/paths.ts";
import { readLines } from "../base/text-files.ts";
import { type ModelReply, modelReplySchema } from "./types.ts";

const entrySchema = z.object({
  request: z.record(z.string(), z.unknown()),
  repeat: z.number().int(),
  reply: modelReplySchema,
});
type Entry = z.infer<typeof entrySchema>;

function parseEntry(text: string): Entry | undefined {
  try {
    return entrySchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function contentOf(reply: ModelReply): string {
  return canonicalJson("message" in reply ? reply.message : reply.vectors);
}

/** Model replies in a JSONL file, found by request and repeat. No address or key is in it. */
export class Recordings {
  readonly name: string;
  readonly #path: string;
  readonly #entries = new Map<string, Entry>();
  readonly #used = new Set<string>();

  private constructor(path: string) {
    this.#path = path;
    this.name = shownPath(path);
  }

  static async open(path: string, mode: "record" | "replay"): Promise<Recordings> {
    const recordings = new Recordings(path);
    if (!existsSync(path)) {
      if (mode === "record") return recordings;
      throw new UserError(`There is no ${recordings.name} to replay. Run the suite with --record first.`);
    }
    for await (const { text, line } of readLines(path)) {
      const entry = parseEntry(text);
      if (!entry) {
        const remedy = "Restore the file, or delete it and run with --record.";
        throw new UserError(`${recordings.name} line ${line} is not a recorded reply. ${remedy}`);
      }
      recordings.#entries.set(hashOf([entry.request, entry.repeat]), entry);
    }
    return recordings;
  }

  find(request: object, repeat: number): ModelReply | undefined {
    return this.#entries.get(hashOf([request, repeat]))?.reply;
  }

  add(request: Entry["request"], repeat: number, reply: ModelReply): void {
    const key = hashOf([request, repeat]);
    const known = this.#entries.get(key)?.reply;
    // A reply that is the same keeps its line, so that a diff shows only what the model said differently.
    const isSame = known && contentOf(known) === contentOf(reply);
    if (!isSame) this.#entries.set(key, { request, repeat, reply });
    this.#used.add(key);
  }

  /** Writes the lines in a stable order. With `prune`, those that this run did not ask for are left out. */
  async save({ prune }: { prune: boolean }): Promise<number> {
    const kept = [...this.#entries].filter(([key]) => !prune || this.#used.has(key));
    const lines = kept.map(([, entry]) => `${JSON.stringify(entry)}\n`).sort();
    await mkdir(dirname(this.#path), { recursive: true });
    await writeFile(`${this.#path}.partial`, lines);
    await rename(`${this.#path}.partial`, this.#path);
    return lines.length;
  }
}

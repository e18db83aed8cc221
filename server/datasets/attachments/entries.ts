import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { z } from "zod";
import {
  type Attachment,
  attachmentNameSchema,
  attachmentSchema,
} from "../../../shared/datasets/attachment.ts";
import { UserError } from "../../../shared/errors.ts";
import { clip, isRecord } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import { validated } from "../../base/schema-problems.ts";
import { contentOfFile } from "./content.ts";
import type { AttachedFiles } from "./store.ts";

// How a file of cases spells its attachments: read by `AttachmentReader`, and written by `entriesOf`.

const selected = z.boolean("expected true or false").optional();
const fileSchema = z.strictObject({
  path: z.string().min(1),
  name: attachmentNameSchema.optional(),
  selected,
});
const referenceSchema = attachmentSchema.extend({ selected });
type Entry = z.infer<typeof fileSchema> | z.infer<typeof referenceSchema>;

const SEPARATOR = /[,;\n]/;

function entryOf(given: unknown): Entry {
  if (typeof given === "string") return { path: given };
  if (!isRecord(given)) throw new UserError('expected a path, or an object with "path" and "selected".');
  return "hash" in given ? validated(referenceSchema, given) : validated(fileSchema, given);
}

/** Turns the `attachments` of a file's rows into references. Without a folder it never touches the disk. */
export class AttachmentReader {
  readonly files: AttachedFiles = new Map();
  readonly #folder: string | undefined;

  constructor(folder: string | undefined) {
    this.#folder = folder;
  }

  async read(value: unknown): Promise<Attachment[]> {
    const entries = this.#listIn(value).map(entryOf);
    // To mark one as selected is to say that the unmarked ones are not.
    const byDefault = !entries.some((entry) => entry.selected);
    const attachments: Attachment[] = [];
    for (const entry of entries) {
      const { name, hash, type } = "path" in entry ? await this.#fileAt(entry.path, entry.name) : entry;
      attachments.push({ name, hash, type, selected: entry.selected ?? byDefault });
    }
    return attachments;
  }

  #listIn(value: unknown): unknown[] {
    // Other tools export an empty object where a case has none.
    if (isRecord(value) && Object.keys(value).length === 0) return [];
    if (typeof value !== "string") return [value].flat();
    const text = value.trim();
    if (this.#folder !== undefined && existsSync(resolve(this.#folder, text))) return [text];
    if (!/^[[{]/.test(text)) return text.split(SEPARATOR).flatMap((path) => path.trim() || []);
    const parsed = tryParseJson(text);
    if (parsed !== undefined) return this.#listIn(parsed);
    throw new UserError("this is not valid JSON. Check its brackets, and put each path in double quotes.");
  }

  async #fileAt(typed: string, ownName: string | undefined): Promise<Omit<Attachment, "selected">> {
    if (/^(https?|data):/i.test(typed)) {
      throw new UserError(
        `${clip(typed, 80)} is an address, and only files can be attached. Download it and give its path, ` +
          "or rename the column to keep it as text.",
      );
    }
    if (this.#folder === undefined) {
      throw new UserError(
        `${typed} did not come with the upload. To bring in cases with their files, run ` +
          '"thumbwheel import cases" where those are. Or rename the column, and attach them in the case editor.',
      );
    }
    const path = resolve(this.#folder, typed.replaceAll("\\", "/"));
    const { hash, type } = this.files.get(path) ?? (await contentOfFile(typed, path));
    this.files.set(path, { hash, type });
    const name = attachmentNameSchema.safeParse(ownName ?? basename(path)).data;
    if (name === undefined) throw new UserError(`${JSON.stringify(typed)} needs a plainer name. Rename it.`);
    return { name, hash, type };
  }
}

/** Where an attachment lies, from the folder of the file that is being written. */
export type PathOf = (attachment: Attachment) => string | undefined;

/** The shortest spelling that reads back as these. One that has no path is written as its reference. */
export function entriesOf(attachments: Attachment[] | undefined, pathOf?: PathOf): unknown {
  if (!attachments?.length) return undefined;
  const entries = attachments.map((attachment) => {
    const { name, hash, type, selected } = attachment;
    const path = pathOf?.(attachment);
    if (path === undefined) return { name, hash, type, selected };
    const marks = { ...(basename(path) !== name && { name }), ...(!selected && { selected }) };
    return Object.keys(marks).length > 0 ? { path, ...marks } : path;
  });
  const [only] = entries;
  const standsAlone = entries.length === 1 && typeof only === "string" && only === only.trim();
  return standsAlone && !SEPARATOR.test(only) ? only : entries;
}

import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import type { Case } from "../../../shared/datasets/case.ts";
import { codeOf, messageOf, UserError } from "../../../shared/errors.ts";
import { shownPath } from "../../base/paths.ts";
import { hashOfBytes } from "./content.ts";
import type { PathOf } from "./entries.ts";
import type { AttachedFiles } from "./store.ts";

/** A name that every system can give to a file. */
export function portableName(name: string): string {
  const plain = name.replace(/[<>:"|?*]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/gi, "_");
  return Buffer.byteLength(plain) <= 255 ? plain : plain.slice(-80).toWellFormed();
}

const keyOf = ({ hash, name }: Pick<Attachment, "hash" | "name">): string => `${hash} ${name}`;

/** Writes attachments into `attachments/` beside a file of cases. It never overwrites a file. */
export class AttachmentFolder {
  readonly #bytesOf: (hash: string) => Promise<Buffer>;
  readonly #folder: string;
  readonly #paths = new Map<string, string>();
  readonly #made: string[] = [];

  /** Those of `present` keep their places. */
  constructor(
    bytesOf: (hash: string) => Promise<Buffer>,
    folder: string,
    present: AttachedFiles = new Map(),
  ) {
    this.#bytesOf = bytesOf;
    this.#folder = folder;
    for (const [path, { hash }] of present) this.#paths.set(keyOf({ hash, name: basename(path) }), path);
  }

  readonly pathOf: PathOf = (attachment) => {
    const path = this.#paths.get(keyOf(attachment));
    return path && relative(this.#folder, path).replaceAll(sep, "/");
  };

  async add(cases: Iterable<Case | undefined>): Promise<void> {
    for (const item of cases) {
      for (const attachment of item?.attachments ?? []) {
        if (!this.#paths.has(keyOf(attachment)))
          this.#paths.set(keyOf(attachment), await this.#place(attachment));
      }
    }
  }

  /** Removes what `add` has made. */
  async undo(): Promise<void> {
    for (const path of this.#made.splice(0)) await rm(path, { recursive: true, force: true });
  }

  async #place({ name, hash }: Attachment): Promise<string> {
    for (let clashes = 0; ; clashes++) {
      const apart = clashes === 0 ? "" : hash.slice(0, 8) + (clashes > 1 ? `-${clashes}` : "");
      const path = join(this.#folder, "attachments", apart, portableName(name));
      try {
        if (hashOfBytes(await readFile(path)) === hash) return path;
      } catch (error) {
        if (codeOf(error) !== "EISDIR") return this.#write(path, hash);
      }
    }
  }

  async #write(path: string, hash: string): Promise<string> {
    const bytes = await this.#bytesOf(hash);
    try {
      const newFolder = await mkdir(dirname(path), { recursive: true });
      await writeFile(path, bytes, { flag: "wx" });
      this.#made.push(newFolder ?? path);
      return path;
    } catch (error) {
      throw new UserError(`Cannot write ${shownPath(path)}: ${messageOf(error).split(",")[0]}.`);
    }
  }
}

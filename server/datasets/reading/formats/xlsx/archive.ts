import { once } from "node:events";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { SaxesParser } from "saxes";
import yauzl from "yauzl";
import { messageOf, UserError } from "../../../../../shared/errors.ts";
import { LIMITS, MB } from "../../../../../shared/limits.ts";
import { refuseLongRow } from "../../../../base/text-files.ts";

export type Attributes = Record<string, string | undefined>;

/** Tags come without their prefix. `close` gets the text since the tag before it. */
interface XmlVisitor {
  open?(tag: string, attributes: Attributes): void;
  close?(tag: string, text: string): void;
}

/** The files inside a workbook. Nothing stays open between reads. */
export interface Archive {
  /** A part's text in pieces, and nothing where there is no such part. */
  read(part: string): AsyncGenerator<string>;
  /** Visits a part's XML, pausing after each piece so that the caller can hand on what it has gathered. */
  walk(part: string, visitor: XmlVisitor): AsyncGenerator<void>;
  visit(part: string, visitor: XmlVisitor): Promise<void>;
}

const openZip = promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open);

export function refuseLargeWorkbook(name: string, bytes: number): void {
  if (bytes <= LIMITS.importBytes) return;
  const message = `${name} unpacks to more than the limit of ${LIMITS.importBytes / MB} MB.`;
  throw new UserError(`${message} Split it into smaller files.`, "too_large");
}

/** Only the parts that are read count towards the limit. The zip reader stops at a part's declared size. */
export async function openArchive(path: string, name: string): Promise<Archive> {
  const damaged = (error: unknown): UserError =>
    error instanceof UserError
      ? error
      : new UserError(
          `${name} cannot be read as a workbook (${messageOf(error).split(". ")[0]}). ` +
            "Open it in a spreadsheet and save it as .xlsx, with no password.",
        );

  const entries = new Map<string, yauzl.Entry>();
  try {
    const zip = await openZip(path, {});
    zip.on("entry", (entry: yauzl.Entry) => entries.set(entry.fileName.toLowerCase(), entry));
    await once(zip, "end");
  } catch (error) {
    throw damaged(error);
  }
  const sizes = new Map<string, number>();

  async function* read(part: string): AsyncGenerator<string> {
    const entry = entries.get(part.toLowerCase());
    if (!entry) return;
    sizes.set(part, entry.uncompressedSize);
    const unpacked = [...sizes.values()].reduce((sum, size) => sum + size);
    refuseLargeWorkbook(name, unpacked);
    const zip = await openZip(path, { lazyEntries: true, autoClose: false });
    try {
      const stream = await promisify<yauzl.Entry, Readable>(zip.openReadStream).call(zip, entry);
      yield* stream.setEncoding("utf8");
    } catch (error) {
      throw damaged(error);
    } finally {
      zip.close();
    }
  }

  async function* walk(part: string, visitor: XmlVisitor): AsyncGenerator<void> {
    const parser = new SaxesParser({ position: false, xmlns: false } as const);
    const localName = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
    let text = "";
    let depth = 0;
    let sinceTag = 0;
    const addText = (more: string): void => {
      text += more;
    };
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.on("opentag", (tag) => {
      if (++depth > LIMITS.jsonDepth)
        throw damaged(`it is nested deeper than the limit of ${LIMITS.jsonDepth} levels`);
      text = "";
      sinceTag = 0;
      visitor.open?.(localName(tag.name), tag.attributes);
    });
    parser.on("closetag", (tag) => {
      depth--;
      visitor.close?.(localName(tag.name), text);
    });
    parser.on("error", (error) => {
      throw damaged(error);
    });
    for await (const piece of read(part)) {
      sinceTag += piece.length;
      parser.write(piece);
      refuseLongRow(`A cell of ${name}`, sinceTag);
      yield;
    }
  }

  async function visit(part: string, visitor: XmlVisitor): Promise<void> {
    for await (const _ of walk(part, visitor));
  }

  return { read, walk, visit };
}

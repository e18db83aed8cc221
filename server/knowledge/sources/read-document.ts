import { isUtf8 } from "node:buffer";
import type { KnowledgeDocument } from "../../../shared/apps/knowledge.ts";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { MB } from "../../../shared/limits.ts";
import { task } from "../../base/threads.ts";
import { pdfPages } from "../../datasets/attachments/pdf.ts";
import { KNOWLEDGE_LIMITS, pagesOf } from "../collection.ts";

/** Its message follows the document's name, as in "scan.pdf has no text". */
export class NoTextError extends UserError {}

const REMEDY = "Save it as a PDF, as a Word file (.docx) or as text in UTF-8";
const MOST_UNPACKED_BYTES = 50 * MB;
/** A Word file is read whole, at over 2 KB of memory for each element of its XML. */
const MOST_ELEMENTS = 300_000;

/** Git changes line ends between systems, and that is no new content. */
function tidy(text: string): string {
  return text.replace(/\r\n?/g, "\n").toWellFormed().normalize().trim();
}

export function documentOf(name: string, content: string | string[]): KnowledgeDocument {
  const document = Array.isArray(content)
    ? { name, pages: content.map(tidy) }
    : { name, text: tidy(content) };
  if (pagesOf(document).some(Boolean)) return document;
  throw new NoTextError(
    `has no text${Array.isArray(content) ? ". If it is a scan, run OCR on it first" : ""}`,
  );
}

export function refuseLargeFile(bytes: number): void {
  if (bytes > KNOWLEDGE_LIMITS.fileBytes)
    throw new NoTextError(`is larger than the limit of ${KNOWLEDGE_LIMITS.fileBytes / MB} MB`, "too_large");
}

async function refuseLargeWordFile(bytes: Buffer): Promise<void> {
  const { fromBufferPromise } = await import("yauzl");
  const zip = await fromBufferPromise(bytes);
  let [unpacked, elements] = [0, 0];
  for await (const entry of zip.eachEntry()) {
    if (/\.(xml|rels)$/.test(entry.fileName)) unpacked += entry.uncompressedSize;
    if (unpacked > MOST_UNPACKED_BYTES)
      throw new NoTextError(`unpacks to more than the limit of ${MOST_UNPACKED_BYTES / MB} MB`, "too_large");
    if (!/^word\/[^/]+\.xml$/.test(entry.fileName)) continue;
    for await (const piece of await zip.openReadStreamPromise(entry)) {
      elements += String(piece).match(/<\w/g)?.length ?? 0;
      if (elements <= MOST_ELEMENTS) continue;
      const limit = `the limit of ${formatCount(MOST_ELEMENTS)} pieces of text and formatting`;
      throw new NoTextError(`has more than ${limit}. Split it, or save it as a PDF`, "too_large");
    }
  }
}

async function textOfWord(bytes: Buffer): Promise<string> {
  const damaged = (error: unknown): never => {
    throw error instanceof NoTextError ? error : new NoTextError("is damaged");
  };
  await refuseLargeWordFile(bytes).catch(damaged);
  const [{ default: mammoth }, { textOfHtml }] = await Promise.all([import("mammoth"), import("./html.ts")]);
  const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
  const { value } = await mammoth.convertToHtml({ buffer: bytes }, { convertImage }).catch(damaged);
  return textOfHtml(value);
}

async function contentOf(name: string, bytes: Buffer): Promise<string | string[]> {
  if (/\.x?html?$/i.test(name)) {
    const { decodeHtml, textOfHtml } = await import("./html.ts");
    return textOfHtml(decodeHtml(bytes));
  }
  const { fileTypeFromBuffer } = await import("file-type");
  const kind = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext;
  if (kind === "pdf") {
    const pages = await pdfPages.work(bytes);
    if (!pages) throw new NoTextError("is damaged, or locked with a password");
    // PDFium marks the hyphen of a word that was broken at a line's end.
    return pages.map((page) => page.replaceAll("\ufffe", "").replaceAll("\u0002", ""));
  }
  if (kind === "docx" || (kind === "zip" && /\.docx$/i.test(name))) return textOfWord(bytes);
  if (kind !== "rtf" && isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new NoTextError(`is ${kind ? "a kind of file that cannot be read" : "not UTF-8 text"}. ${REMEDY}`);
}

export const documentText = task(
  "document-text",
  async ({ name, bytes }: { name: string; bytes: Uint8Array }) =>
    documentOf(name, await contentOf(name, Buffer.from(bytes))),
);

/** A fetched page's text, and the addresses that it links to. */
export const webPage = task(
  "web-page",
  async (page: { address: string; bytes: Uint8Array; charset: string | undefined; readability: boolean }) => {
    const { decodeHtml, readPage } = await import("./html.ts");
    const { text, links } = readPage(
      decodeHtml(page.bytes, page.charset),
      new URL(page.address),
      page.readability,
    );
    return { text, links: links.map(String) };
  },
);

/** The text of a PDF, a Word file, a web page or any plain text. Anything else is a `NoTextError`. */
export async function readDocument(name: string, bytes: Buffer): Promise<KnowledgeDocument> {
  refuseLargeFile(bytes.length);
  return documentText.run({ name, bytes }).catch((error: unknown) => {
    throw error instanceof UserError ? new NoTextError(error.message, error.code) : error;
  });
}

import type { PDFiumDocument } from "@hyzyla/pdfium";
import { UserError } from "../../../shared/errors.ts";
import { task } from "../../base/threads.ts";

/** Models scale down anything larger. */
const PAGE_PIXELS = 2000;
const JPEG_QUALITY = 85;
const MOST_PAGES_DRAWN = 20;

/** Each PDF gets an instance of its own, as an instance never gives memory back. */
async function open(bytes: Uint8Array): Promise<PDFiumDocument | undefined> {
  const { PDFiumLibrary } = await import("@hyzyla/pdfium");
  return (await PDFiumLibrary.init()).loadDocument(bytes).catch(() => undefined);
}

/** The text of each page. Null where it cannot be opened. */
export const pdfPages = task("pdf-pages", async (bytes: Uint8Array): Promise<string[] | null> => {
  const pdf = await open(bytes);
  if (!pdf) return null;
  try {
    return Array.from(pdf.pages(), (page) => page.getText().replaceAll("\r\n", "\n").trim());
  } catch {
    return null;
  }
});

/** Null where it has no text, or cannot be opened. */
export async function textOfPdf(bytes: Buffer): Promise<string | null> {
  const pages = await pdfPages.run(bytes);
  if (!pages?.some(Boolean)) return null;
  return pages.map((page, index) => `[Page ${index + 1}]\n${page || "(no text)"}`).join("\n\n");
}

/** A JPEG of each page, with what was typed into its form fields. `name` is only for messages. */
export const pdfPictures = task(
  "pdf-pictures",
  async ({ name, bytes }: { name: string; bytes: Uint8Array }) => {
    const [pdf, { default: jpeg }] = await Promise.all([open(bytes), import("jpeg-js")]);
    const count = pdf?.getPageCount();
    if (!pdf || !count)
      throw new UserError(`${name} is damaged, or locked with a password. Attach a copy that opens.`);
    if (count > MOST_PAGES_DRAWN) {
      throw new UserError(
        `${name} has ${count} pages, and the limit is ${MOST_PAGES_DRAWN} for a PDF that is sent as images. Split it.`,
      );
    }
    const pictures: Uint8Array[] = [];
    for (const page of pdf.pages()) {
      const { originalWidth, originalHeight } = page.getOriginalSize();
      const scale = PAGE_PIXELS / Math.max(originalWidth, originalHeight);
      const bitmap = await page.render({ scale, renderFormFields: true });
      pictures.push(jpeg.encode(bitmap, JPEG_QUALITY).data);
    }
    return pictures;
  },
);

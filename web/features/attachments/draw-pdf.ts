import { GlobalWorkerOptions, getDocument, PDFWorker, version } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";

GlobalWorkerOptions.workerSrc = workerUrl;

/** Where vite.config.ts puts the fonts, character maps and decoders that a PDF may call for. */
const RESOURCES = `${location.origin}/assets/pdfjs-${version}`;

const OPTIONS = {
  worker: new PDFWorker(),
  cMapUrl: `${RESOURCES}/cmaps/`,
  standardFontDataUrl: `${RESOURCES}/standard_fonts/`,
  wasmUrl: `${RESOURCES}/wasm/`,
  // The content security policy refuses both.
  useWasm: false,
  isEvalSupported: false,
};

export interface Drawing {
  src: string;
  pages: number;
}

function explain(error: Error): never {
  throw new Error(
    error.name === "PasswordException"
      ? "This PDF is locked with a password. Attach a copy without one."
      : "This PDF is damaged. Save it again, and attach the new copy.",
  );
}

/** One page as a picture, whose longer side has this many pixels. None of the PDF's scripts or links come along. */
export async function drawPdfPage(data: ArrayBuffer, number: number, pixels: number): Promise<Drawing> {
  const loading = getDocument({ ...OPTIONS, data });
  try {
    const pdf = await loading.promise;
    const page = await pdf.getPage(number);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: pixels / Math.max(width, height) });
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(viewport.width);
    canvas.height = Math.ceil(viewport.height);
    await page.render({ canvas, viewport }).promise;
    return { src: canvas.toDataURL(), pages: pdf.numPages };
  } catch (error) {
    return explain(error as Error);
  } finally {
    await loading.destroy();
  }
}

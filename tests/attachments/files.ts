import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/tools.js";

export const EXAMPLE = join(ROOT, "datasets", "page-reading");
const page = (name) => readFileSync(join(EXAMPLE, "pages", name));

export const NOTE = page("handwritten-note.png");
export const FORM = page("form-filled.png");
/** Two pages of text. */
export const GUIDE = page("kettle-guide.pdf");
export const BROKEN_PDF = Buffer.from("%PDF-1.4\nand no more\n");

const SCRIPT = "<script>window.top.document.title = 'ran'</script>";
export const HTML = `<!doctype html><h1>Prices</h1>${SCRIPT}<img src="/nowhere.png">`;
export const SVG = `<svg xmlns="http://www.w3.org/2000/svg">${SCRIPT}</svg>`;

export function sha256(content) {
  return createHash("sha256").update(content).digest("hex");
}

export function dataUrl(png) {
  return `data:image/png;base64,${png.toString("base64")}`;
}

/** A PDF with no text, as a scanner makes. Each page is an image of one red pixel, twice as wide as it is high. */
export function scannedPdf(pages = 1) {
  const drawing = "200 0 0 100 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /RGB /F /AHx ID ff0000> EI";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages} /Kids [${Array.from({ length: pages }, (_, n) => `${n + 4} 0 R`).join(" ")}] >>`,
    `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    ...Array(pages).fill("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 3 0 R >>"),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`);
}

export async function upload(url, name, body, project = "default") {
  const address = `${url}/api/projects/${project}/attachments?name=${encodeURIComponent(name)}`;
  const response = await fetch(address, { method: "POST", body, duplex: "half" });
  return { status: response.status, body: await response.json() };
}

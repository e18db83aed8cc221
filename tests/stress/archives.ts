import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

/** A zip of parts, each a text or an iterable of its pieces. */
export function zipOf(parts) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(parts))
    zip.addReadStream(Readable.from(content, { objectMode: false }), name, { compressionLevel: 1 });
  zip.end();
  return buffer(zip.outputStream);
}

/** `piece` about as often as fills `bytes`, between `start` and `end`, without ever holding the whole. */
export function* repeated(start, piece, bytes, end = "") {
  const block = Buffer.from(piece.repeat(Math.ceil(65_536 / piece.length)));
  yield Buffer.from(start);
  for (let size = block.length; size <= bytes; size += block.length) yield block;
  yield Buffer.from(end);
}

const link = (id, kind, target) => `<Relationship Id="${id}" Type="x/${kind}" Target="${target}"/>`;
export const textCell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
export const SHEET_START = `<worksheet><sheetData><row>${textCell("input")}${textCell("expected")}</row>`;
export const SHEET_END = "</sheetData></worksheet>";

export const WORKBOOK = {
  "xl/workbook.xml":
    '<workbook><workbookPr date1904="0"/><sheets><sheet name="Cases" r:id="s"/></sheets></workbook>',
  "xl/_rels/workbook.xml.rels": `<Relationships>${link("s", "worksheet", "sheet.xml")}${link("a", "styles", "styles.xml")}${link("b", "sharedStrings", "strings.xml")}</Relationships>`,
  "xl/strings.xml": "<sst><si><t>When?</t></si><si><r><t>a_x000D_</t></r><rPh><t>b</t></rPh></si></sst>",
  "xl/styles.xml":
    '<styleSheet><numFmts><numFmt numFmtId="200" formatCode="#,##0.00;[Red]0%"/></numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="200"/></cellXfs></styleSheet>',
  "xl/sheet.xml": `${SHEET_START}<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" s="1"><v>45000.5</v></c></row><row r="3"><c t="s"><v>1</v></c><c s="2"><f>1</f><v>1200</v></c></row></sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells></worksheet>`,
};

export const WORD_START =
  '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>';
export const WORD_END = "</w:body></w:document>";
export const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
export const wordFile = (xml) => zipOf({ "word/document.xml": xml });

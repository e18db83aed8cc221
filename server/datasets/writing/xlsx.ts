import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { textOf } from "../../../shared/values.ts";

export const MAX_CELL_LENGTH = 32_767;
const MAX_ROWS = 1_048_576;

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

function links(targets: Record<string, string>): string {
  const items = Object.entries(targets).map(
    ([kind, target]) => `<Relationship Id="${kind}" Type="${RELATIONS}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join("")}</Relationships>`;
}

function partType(part: string, kind: string): string {
  const type = `application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml`;
  return `<Override PartName="/xl/${part}" ContentType="${type}"/>`;
}

/** Styles by their place in the list below. Text is typed as text, so that editing `00501` or `=1+1` leaves it so. */
const STYLES = { header: 1, text: 2, wrapped: 3 };
const TOP = '<alignment vertical="top" wrapText="1"/>';

const FIXED_PARTS = {
  "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${partType("workbook.xml", "sheet.main")}${partType("worksheets/sheet1.xml", "worksheet")}${partType("styles.xml", "styles")}
</Types>`,
  "_rels/.rels": links({ officeDocument: "xl/workbook.xml" }),
  "xl/_rels/workbook.xml.rels": links({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml" }),
  "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}">
<bookViews><workbookView/></bookViews><sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets>
</workbook>`,
  "xl/styles.xml": `<styleSheet ${MAIN}>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs><xf numFmtId="0" fontId="0" xfId="0"/><xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="49" fontId="0" xfId="0" applyNumberFormat="1" applyAlignment="1">${TOP}</xf>
<xf numFmtId="0" fontId="0" xfId="0" applyAlignment="1">${TOP}</xf></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`,
};

/** What XML cannot hold becomes `_x0007_`, and so does the underscore of text that already looks like that. */
export function escapeText(text: string): string {
  const hexOf = (character: string): string =>
    character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return text
    .replace(/_(?=x[0-9a-fA-F]{4})|[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu, (found) => `_x${hexOf(found)}_`)
    .replace(/[&<>\r]/g, (found) => `&#${found.charCodeAt(0)};`);
}

export function lettersOf(index: number): string {
  return (index < 26 ? "" : lettersOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** The XML of a sheet whose first row is its header. No cell is ever a formula. */
export async function* sheetXml(columns: string[], table: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  const widths = columns.map((name, index) => {
    const width = /^(input|expected|output|question|answer|prompt)/i.test(name) ? 60 : 24;
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  yield `${XML}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">`;
  yield '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  yield `<cols>${widths.join("")}</cols><sheetData>`;

  let row = 0;
  function cellXml(value: unknown, index: number): string {
    const reference = `${lettersOf(index)}${row}`;
    const text = textOf(value);
    if (text === "") return "";
    if (typeof value === "number") return `<c r="${reference}" s="${STYLES.wrapped}"><v>${text}</v></c>`;
    if (text.length > MAX_CELL_LENGTH) {
      throw new UserError(
        `Row ${row}, column "${columns[index]}" is longer than the ${formatCount(MAX_CELL_LENGTH)} characters ` +
          "that a spreadsheet's cell can hold. Export as jsonl or csv instead.",
      );
    }
    // Some versions of Excel show a long cell that is typed as text as #####.
    const style = row === 1 ? STYLES.header : text.length > 255 ? STYLES.wrapped : STYLES.text;
    const content = `<is><t xml:space="preserve">${escapeText(text)}</t></is>`;
    return `<c r="${reference}" s="${style}" t="inlineStr">${content}</c>`;
  }

  for await (const values of table) {
    if (++row > MAX_ROWS) {
      throw new UserError(
        `A sheet holds at most ${formatCount(MAX_ROWS)} rows. Export as jsonl or csv instead.`,
      );
    }
    yield `<row r="${row}">${values.map(cellXml).join("")}</row>`;
  }
  yield "</sheetData></worksheet>";
}

export async function* workbookOf(sheet: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  // With a fixed time, the same rows always make the same bytes.
  const options = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };
  for (const [part, xml] of Object.entries(FIXED_PARTS)) zip.addBuffer(Buffer.from(XML + xml), part, options);

  const source = Readable.from(sheet, { objectMode: false }).on("error", (error) => output.destroy(error));
  zip.on("error", (error) => output.destroy(error));
  zip.addReadStream(source, "xl/worksheets/sheet1.xml", options);
  zip.end();
  try {
    yield* output;
  } finally {
    source.destroy();
  }
}

import { once } from "node:events";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import yauzl from "yauzl";
import { ZipFile } from "yazl";
import { formatCount } from "../../../shared/format.ts";
import { columnOf } from "../reading/formats/xlsx/sheet.ts";
import { escapeText, lettersOf, MAX_CELL_LENGTH } from "../writing/xlsx.ts";
import { CannotKeep, insertion, type Splice, spliced } from "./splices.ts";
import type { Cells, TablePlan } from "./table.ts";

const ROW = /(<row\b[^>]*?)(?:\/>|>(.*?)<\/row>)/gs;
const CELL = /<c\b[^>]*?(?:\/>|>.*?<\/c>)/gs;

function attributeOf(xml: string, name: string): string | undefined {
  return new RegExp(`^[^>]*\\s${name}="([^"]*)"`).exec(xml)?.[1];
}

function cellsIn(xml: string): Map<number, string> {
  let column = -1;
  return new Map(
    [...xml.matchAll(CELL)].map(([cell]) => {
      const reference = attributeOf(cell, "r");
      column = reference ? columnOf(reference) : column + 1;
      return [column, cell];
    }),
  );
}

/** A row's cells with these texts put in. Each takes the style of its column's cell in `styled`. */
function withTexts(line: number, old: Map<number, string>, texts: Cells, styled = old): string {
  const cells = new Map(old);
  for (const [column, text] of texts) {
    const reference = `${lettersOf(column)}${line}`;
    if (/<f\b/.test(old.get(column) ?? ""))
      throw new CannotKeep(`the formula in cell ${reference} would be overwritten`);
    if (text.length > MAX_CELL_LENGTH) {
      throw new CannotKeep(`a spreadsheet's cell holds at most ${formatCount(MAX_CELL_LENGTH)} characters`);
    }
    const style = attributeOf(styled.get(column) ?? "", "s");
    const opening = `<c r="${reference}"${style ? ` s="${style}"` : ""}`;
    const content = `<is><t xml:space="preserve">${escapeText(text)}</t></is>`;
    cells.set(column, text ? `${opening} t="inlineStr">${content}</c>` : `${opening}/>`);
  }
  return [...cells]
    .sort(([a], [b]) => a - b)
    .map(([, cell]) => cell)
    .join("");
}

/** No row ever moves, as formulas, merged cells and charts refer to rows by number. A removed case is emptied. */
function editSheet(xml: string, plan: TablePlan): string {
  const lastLine = plan.lines.at(-1) ?? 0;
  const waiting = plan.added.map((texts, index) => ({ line: lastLine + 1 + index, texts }));
  const splices: Splice[] = [];
  let styled = new Map<number, string>();
  let line = 0;
  let end = 0;
  const addRowsBefore = (limit: number): void => {
    for (let next = waiting[0]; next && next.line < limit; next = waiting[0]) {
      splices.push(
        insertion(end, `<row r="${next.line}">${withTexts(next.line, new Map(), next.texts, styled)}</row>`),
      );
      waiting.shift();
    }
  };

  for (const { 0: whole, 1: opening = "", 2: body = "", index: start } of xml.matchAll(ROW)) {
    line = Number(attributeOf(opening, "r") ?? line + 1);
    addRowsBefore(line);
    end = start + whole.length;
    const old = cellsIn(body);
    if (line === lastLine) styled = old;
    const added = waiting[0]?.line === line ? waiting.shift()?.texts : undefined;
    if (added && /<(v|is|f)\b/.test(body)) {
      throw new CannotKeep(
        `row ${line}, below the table, is in the way of new rows. Moving it further down makes room`,
      );
    }
    const emptied = plan.removed.has(line)
      ? new Map([...old.keys()].map((column) => [column, ""]))
      : undefined;
    const texts = added ?? emptied ?? plan.changed.get(line);
    if (!texts) continue;
    splices.push({
      start,
      end,
      text: `${opening.replace(/ spans="[^"]*"/, "")}>${withTexts(line, old, texts)}</row>`,
    });
  }
  if (line === 0) throw new CannotKeep("the program that saved it spells its rows in an unusual way");
  addRowsBefore(Number.POSITIVE_INFINITY);
  const corner = `${lettersOf(plan.width - 1)}${Math.max(line, lastLine + plan.added.length)}`;
  return spliced(xml, splices).replace(/<dimension ref="[^"]*"/, `<dimension ref="A1:${corner}"`);
}

/** The workbook with one sheet's cells changed, and every other part as it was. */
export async function editWorkbook(bytes: Buffer, part: string, plan: TablePlan): Promise<Uint8Array> {
  const zip = await promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer)(bytes, {});
  const entries: yauzl.Entry[] = [];
  await once(
    zip.on("entry", (entry: yauzl.Entry) => entries.push(entry)),
    "end",
  );

  const copy = new ZipFile();
  for (const entry of entries.filter(({ fileName }) => !fileName.endsWith("/"))) {
    const content = await buffer(await promisify<yauzl.Entry, Readable>(zip.openReadStream).call(zip, entry));
    const isSheet = entry.fileName.toLowerCase() === part.toLowerCase();
    const edited = isSheet ? Buffer.from(editSheet(content.toString(), plan)) : content;
    copy.addBuffer(edited, entry.fileName, { mtime: entry.getLastModDate(), forceDosTimestamp: true });
  }
  copy.end();
  return buffer(copy.outputStream);
}

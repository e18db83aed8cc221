import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { inlineCases, openCaseFile } from "../../server/datasets/reading/source.ts";
import { UserError } from "../../shared/errors.ts";
import { cleanUp } from "../support/cleanup.ts";

/** Like an upload, the file has no extension of its own. */
export function saved(content) {
  const folder = mkdtempSync(join(tmpdir(), "thumbwheel-"));
  cleanUp(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, "upload");
  writeFileSync(path, content);
  return path;
}

export async function drain(source) {
  const cases = [];
  for await (const batch of source.batches()) cases.push(...batch);
  return { ...source, cases };
}

export async function read(name, content, options = {}) {
  return drain(await openCaseFile(saved(content), { name, ...options }));
}

export async function readInline(rows) {
  return drain(
    await inlineCases(rows, { name: "suite.yaml", placeOf: (index) => `suite.yaml line ${index + 3}` }),
  );
}

/** The message with which opening a file is refused. */
export async function refusal(name, content, options = {}) {
  const error = await openCaseFile(saved(content), { name, ...options }).catch((thrown) => thrown);
  if (error instanceof UserError) return error.message;
  throw error instanceof Error ? error : new Error(`${name} was read without a fault.`);
}

export function jsonl(...rows) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** A workbook from each sheet's rows. A cell is text, or `{ xml }` for its attributes and content. */
export function workbook(sheets, { formats = [], hidden = [], strings = "", after = "" } = {}) {
  const names = Object.keys(sheets);
  const cell = (value) => `<c ${value.xml ?? `t="inlineStr"><is><t>${value}</t></is>`}</c>`;
  const link = (id, kind, target) => `<Relationship Id="${id}" Type="x/${kind}" Target="${target}"/>`;
  const each = (items, write) => items.map(write).join("");
  const parts = {
    "xl/workbook.xml": `<workbook><sheets>${each(names, (name, i) => `<sheet name="${name}" r:id="s${i}" state="${hidden.includes(name) ? "hidden" : "visible"}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each(names, (_, i) => link(`s${i}`, "worksheet", `/xl/s${i}.xml`))}${link("a", "styles", "styles.xml")}${link("b", "sharedStrings", "strings.xml")}</Relationships>`,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${each(formats, (code, i) => `<numFmt numFmtId="${200 + i}" formatCode="${code}"/>`)}</numFmts><cellXfs><xf/>${each(formats, (_, i) => `<xf numFmtId="${200 + i}"/>`)}</cellXfs></styleSheet>`,
  };
  names.forEach((name, i) => {
    const rows = each(sheets[name], (row, at) =>
      row.length ? `<row r="${at + 1}">${each(row, cell)}</row>` : "",
    );
    parts[`xl/s${i}.xml`] = `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`;
  });
  const zip = new ZipFile();
  for (const [part, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), part);
  zip.end();
  return buffer(zip.outputStream);
}

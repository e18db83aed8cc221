import { posix } from "node:path";
import { UserError } from "../../../../../shared/errors.ts";
import { ChoiceNeeded, howToSet, quotedList } from "../../remedies.ts";
import type { FileOptions } from "../../types.ts";
import type { Grid } from "../table.ts";
import { type Archive, openArchive } from "./archive.ts";
import { builtInFormat, numberWriter } from "./cell-text.ts";
import { readSheet, textGatherer, type Workbook } from "./sheet.ts";

interface Sheet {
  name: string;
  part: string;
  isHidden: boolean;
}

/** The parts that a part refers to, by the reference's id and by its kind, such as `styles`. */
async function linksOf(archive: Archive, part: string): Promise<Map<string, string>> {
  const folder = posix.dirname(`/${part}`);
  const links = new Map<string, string>();
  await archive.visit(posix.join(folder, "_rels", `${posix.basename(part)}.rels`).slice(1), {
    open(_, { Id = "", Type = "", Target = "" }) {
      const target = posix.resolve(folder, Target).slice(1);
      links.set(Id, target).set(posix.basename(Type), target);
    },
  });
  return links;
}

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const gatherer = textGatherer();
  await archive.visit(part, {
    open: gatherer.open,
    close: (tag, text) => (tag === "si" ? strings.push(gatherer.take()) : gatherer.close(tag, text)),
  });
  return strings;
}

/** The number format of each cell style. */
async function readFormats(archive: Archive, part: string): Promise<string[]> {
  const custom = new Map<string, string | undefined>();
  const formats: string[] = [];
  let section = "";
  await archive.visit(part, {
    open(tag, { numFmtId = "0", formatCode }) {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(tag)) section = tag;
      if (tag === "numFmt" && section === "numFmts") custom.set(numFmtId, formatCode);
      if (tag === "xf" && section === "cellXfs")
        formats.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
  });
  return formats;
}

async function holdsValues(archive: Archive, { part }: Sheet): Promise<boolean> {
  let found = false;
  const close = (tag: string, text: string): void => {
    found ||= (tag === "v" || tag === "t") && text.trim() !== "";
  };
  for await (const _ of archive.walk(part, { close })) if (found) break;
  return found;
}

/** The sheet that the user names, or else the only one to be seen with anything on it. */
async function chooseSheet(archive: Archive, sheets: Sheet[], options: FileOptions): Promise<Sheet> {
  const { name, sheet: wanted } = options;
  const names = sheets.map((sheet) => sheet.name);
  if (wanted) {
    const isWanted = (sheet: Sheet): boolean =>
      sheet.name.trim().toLowerCase() === wanted.trim().toLowerCase();
    const found = sheets.find((sheet) => sheet.name === wanted) ?? sheets.find(isWanted);
    if (found) return found;
    throw new ChoiceNeeded(`${name} has no sheet "${wanted}". Its sheets are ${quotedList(names)}.`, names);
  }
  const filled: Sheet[] = [];
  for (const sheet of sheets) if (!sheet.isHidden && (await holdsValues(archive, sheet))) filled.push(sheet);
  const choices = filled.map((sheet) => sheet.name);
  if (choices.length > 1) {
    const remedy = `Choose one ${howToSet("sheet", "NAME", options)}`;
    throw new ChoiceNeeded(`${name} has several sheets: ${quotedList(choices)}. ${remedy}.`, choices);
  }
  const only = filled[0] ?? sheets[0];
  if (!only) throw new UserError(`${name} has no sheets. Open it in a spreadsheet and save it as .xlsx.`);
  return only;
}

export async function openSheet(
  path: string,
  options: FileOptions & { name: string },
): Promise<{ grid: Grid; sheets: string[]; sheet: string; part: string }> {
  const archive = await openArchive(path, options.name);
  const main = (await linksOf(archive, "")).get("officeDocument") ?? "xl/workbook.xml";
  const links = await linksOf(archive, main);

  const sheets: Sheet[] = [];
  let countsFrom1904 = false;
  await archive.visit(main, {
    open(tag, attributes) {
      const { name = "", state = "visible", date1904 } = attributes;
      if (tag === "workbookPr" && (date1904 === "1" || date1904 === "true")) countsFrom1904 = true;
      if (tag !== "sheet") return;
      const [, id = ""] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
      sheets.push({ name, part: links.get(id) ?? "", isHidden: state !== "visible" });
    },
  });
  const sheet = await chooseSheet(archive, sheets, options);

  const formats = await readFormats(archive, links.get("styles") ?? "");
  const writers = new Map(
    [...new Set(formats)].map((format) => [format, numberWriter(format, countsFrom1904)]),
  );
  const plainWriter = numberWriter("General", countsFrom1904);
  const workbook: Workbook = {
    archive,
    strings: await readStrings(archive, links.get("sharedStrings") ?? ""),
    writeNumber: (stored, style) => (writers.get(formats[style] ?? "") ?? plainWriter)(stored),
  };
  const name = sheets.length > 1 ? `${options.name} sheet "${sheet.name}"` : options.name;
  const rows = await readSheet(workbook, sheet.part, name);
  const names = sheets.map((each) => each.name);
  return { grid: { name, unit: "row", rows }, sheets: names, sheet: sheet.name, part: sheet.part };
}

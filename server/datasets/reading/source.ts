import type { Case } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { clip } from "../../../shared/values.ts";
import { AttachmentReader } from "../attachments/entries.ts";
import { CaseIds } from "./case-ids.ts";
import { caseLikeCell, knownColumns, settleColumns } from "./columns.ts";
import { openRecords, refuseTooManyRows } from "./records.ts";
import { ADD_HEADER, howToSet } from "./remedies.ts";
import { openRowFile } from "./row-file.ts";
import { caseMaker } from "./to-case.ts";
import type { CaseFileOptions, CaseSource, RowSource } from "./types.ts";

const BATCH_SIZE = 250;

async function casesOf(
  source: RowSource,
  options: CaseFileOptions & { isInline?: boolean },
): Promise<CaseSource> {
  const { name, placeOf } = source;
  const records = await openRecords(source, options);
  const mapping = settleColumns(records.columns, { ...options, name: options.name ?? name });
  const attachments = new AttachmentReader(options.folder);
  const toCase = caseMaker(source, mapping, attachments);

  const ids = new CaseIds();
  const lineOfId = new Map<string, number>();
  const columns = new Set<string>();
  let count = 0;
  const withoutInput = { count: 0, firstLine: 0 };
  let hasInput = false;
  let hasTurns = false;
  let hasAttachments = false;
  for await (const { columns: row, line } of records.rows()) {
    refuseTooManyRows(name, ++count);
    const { id, content } = await toCase(row, line);
    const earlier = id === undefined ? undefined : lineOfId.get(id);
    if (earlier !== undefined) {
      throw new UserError(
        `${placeOf(line)}: the id "${id}" is already used at ${placeOf(earlier)}. Give each case its own id.`,
      );
    }
    // An id cut from a piece of the file would keep that whole piece in memory, and its copy does not.
    if (id !== undefined) lineOfId.set(structuredClone(id), line);
    else ids.see(content);
    for (const column of Object.keys(content.columns)) columns.add(column);
    hasInput ||= content.input !== null;
    hasAttachments ||= content.attachments !== undefined;
    if (
      content.input === null &&
      content.turns.length === 0 &&
      !content.attachments &&
      withoutInput.count++ === 0
    )
      withoutInput.firstLine = line;
    hasTurns ||= content.turns.length > 0;
    if (count % BATCH_SIZE === 0) options.onProgress?.(count);
  }
  if (count === 0) {
    const remedy = source.header
      ? "Put the column names in one row, and a case in each row below it"
      : "Add one";
    throw new UserError(`${name} has no cases. ${remedy}.`);
  }
  options.onProgress?.(count);

  async function* batches(): AsyncGenerator<Case[]> {
    const derive = ids.deriver(lineOfId);
    let batch: Case[] = [];
    for await (const { columns: row, line } of records.rows()) {
      const { id, content } = await toCase(row, line);
      if (batch.push({ id: id ?? derive(content), ...content }) < BATCH_SIZE) continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
  }

  const notes = [...source.notes];
  if (hasInput && withoutInput.count > 0) {
    const cases = plural(withoutInput.count, "case has", "cases have");
    notes.push(`${cases} a blank "${mapping.input}", starting at ${placeOf(withoutInput.firstLine)}.`);
  }
  const names = {
    ...(hasInput && { input: mapping.input }),
    ...(mapping.expected !== undefined && { expected: mapping.expected }),
  };
  const { files } = attachments;
  return {
    name,
    names,
    mapping,
    columns: [...columns],
    hasTurns,
    hasAttachments,
    files,
    count,
    notes,
    batches,
  };
}

/** Reads a file of cases through, so that any fault in it is thrown before anything is stored. */
export async function openCaseFile(path: string, options: CaseFileOptions = {}): Promise<CaseSource> {
  const file = await openRowFile(path, options, knownColumns(options));
  const cell = options.header ? undefined : caseLikeCell(file.header ?? []);
  if (cell === undefined) return casesOf(file, options);
  const doubt = `${file.name} seems to have no header: its first row, with "${clip(cell, 60)}", looks like a case`;
  if (options.input === undefined) {
    const choice = howToSet("input", "COLUMN", { name: file.name, ...options });
    throw new UserError(`${doubt}. ${ADD_HEADER}. If that row is the header, name the input ${choice}.`);
  }
  file.notes.add(`${doubt}. That row was taken for the names of the columns, and is no case.`);
  return casesOf(file, options);
}

/** The cases of a suite's own list, or of rows that were pasted or posted. */
export function inlineCases(
  rows: unknown[],
  { name, placeOf, folder }: { name: string; placeOf: (index: number) => string; folder?: string },
): Promise<CaseSource> {
  const numbered = rows.map((value, line) => ({ value, line }));
  return casesOf({ name, placeOf, notes: new Set(), rows: () => numbered }, { isInline: true, folder });
}

import type { Case } from "../../../shared/datasets/case.ts";
import { fieldsOf } from "../../../shared/datasets/dataset-changes.ts";
import { FIELDS, spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { isMessages } from "../../../shared/messages.ts";
import { canonicalJson, isBlank } from "../../../shared/values.ts";
import { entriesOf, type PathOf } from "../attachments/entries.ts";
import { CaseIds } from "../reading/case-ids.ts";
import { chooseColumns, keptNameOf } from "../reading/columns.ts";
import { openRecords } from "../reading/records.ts";
import type { CaseFileOptions, CaseSource, Mapping, RowSource } from "../reading/types.ts";

/** Values by the name of the file's column. Undefined empties one. */
export type Values = Map<string, unknown>;

/** A row of the file: its place among the file's cases, and its line. */
interface RowPlace {
  index: number;
  line: number;
}

/** What must change in a file, whatever its format. */
export interface Plan {
  /** With the column of each field, whether or not the file has it yet. */
  mapping: Required<Mapping>;
  changed: (RowPlace & { values: Values; whole: Values })[];
  removed: RowPlace[];
  added: Values[];
  /** The line of each case that the file has now. */
  lines: number[];
  /** The cases that the file must read as afterwards. */
  cases: Case[];
}

interface Entry {
  wanted: Case;
  inFile?: RowPlace & { case: Case; hasId: boolean };
  needsId?: boolean;
}

/** Gives an id to as few rows as it takes for the file to give every case the id that it has. */
function assignIds(entries: Entry[], isWritten: (entry: Entry) => boolean): void {
  for (;;) {
    const isExplicit = ({ inFile, needsId }: Entry): boolean => Boolean(inFile?.hasId || needsId);
    const derived = entries.filter((entry) => !isExplicit(entry));
    const ids = new CaseIds();
    for (const { wanted } of derived) ids.see(wanted);
    const derive = ids.deriver(new Set(entries.filter(isExplicit).map(({ wanted }) => wanted.id)));
    const wrong = derived.filter(({ wanted }) => derive(wanted) !== wanted.id);
    if (wrong.length === 0) return;
    // A row that is written anyway goes first, as its id may put the others right.
    for (const entry of wrong.some(isWritten) ? wrong.filter(isWritten) : wrong) entry.needsId = true;
  }
}

function valuesOf(
  item: Case,
  known: Mapping,
  mapping: Required<Mapping>,
  columns: string[],
  pathOf?: PathOf,
): Values {
  const isWholeChat =
    !known.expected && spellingOf(mapping.input) === "messages" && typeof item.expected === "string";
  const written =
    isWholeChat && isMessages(item.input)
      ? { ...item, input: [...item.input, { role: "assistant", content: item.expected }], expected: null }
      : item;
  const columnOf = (name: string): string => {
    const field = FIELDS.find((other) => other === name);
    return field ? mapping[field] : (columns.find((column) => keptNameOf(column) === name) ?? name);
  };
  const fields = fieldsOf(written);
  if (item.attachments) fields.set("attachments", entriesOf(item.attachments, pathOf));
  return new Map([...fields].map(([name, value]) => [columnOf(name), value]));
}

/** A case that is older than the suite's choice of a field's column has that column beside the field. */
function withColumnsMapped(item: Case, mapping: Mapping): Case {
  const mapped = { ...item, columns: { ...item.columns } };
  for (const field of ["input", "expected"] as const) {
    const column = mapping[field];
    if (column === undefined || !Object.hasOwn(item.columns, column)) continue;
    if (isBlank(item[field]) && !isBlank(item.columns[column])) mapped[field] = item.columns[column];
    if (isBlank(item[field]) || isBlank(item.columns[column])) delete mapped.columns[column];
  }
  return mapped;
}

/** `held` has the cases that the file lacks or is behind on, in order, and undefined for an archived one. */
export async function planPull(
  file: { rows: RowSource; source: CaseSource; options: CaseFileOptions; pathOf?: PathOf },
  held: Map<string, Case | undefined>,
): Promise<Plan> {
  const records = await openRecords(file.rows, file.options);
  const known = chooseColumns(records.columns, { ...file.options, name: file.source.name }).mapping;
  const mapping = {
    ...Object.fromEntries(FIELDS.map((field) => [field, field])),
    ...known,
  } as Required<Mapping>;
  const pulled = new Map([...held].map(([id, item]) => [id, item && withColumnsMapped(item, known)]));
  const inFile: Case[] = [];
  for await (const batch of file.source.batches()) inFile.push(...batch);

  const entries: Entry[] = [];
  const removed: RowPlace[] = [];
  const lines: number[] = [];
  for await (const { columns, line } of records.rows()) {
    const item = inFile[lines.length] as Case;
    const place = { index: lines.push(line) - 1, line };
    const wanted = pulled.has(item.id) ? pulled.get(item.id) : item;
    const hasId = known.id !== undefined && !isBlank(columns[known.id]);
    if (wanted) entries.push({ wanted, inFile: { ...place, case: item, hasId } });
    else removed.push(place);
  }
  const idsInFile = new Set(inFile.map(({ id }) => id));
  for (const [id, wanted] of pulled)
    if (wanted && !idsInFile.has(id)) entries.push({ wanted, needsId: known.id !== undefined });
  assignIds(entries, ({ wanted }) => pulled.has(wanted.id));

  const plan: Plan = {
    mapping,
    changed: [],
    removed,
    added: [],
    lines,
    cases: entries.map(({ wanted }) => wanted),
  };
  for (const { wanted, inFile: row, needsId } of entries) {
    if (!needsId && !pulled.has(wanted.id)) continue;
    const id: [string, unknown][] = needsId ? [[mapping.id, wanted.id]] : [];
    const whole: Values = new Map([...id, ...valuesOf(wanted, known, mapping, records.columns, file.pathOf)]);
    if (!row) {
      plan.added.push(whole);
      continue;
    }
    const before = valuesOf(row.case, known, mapping, records.columns, file.pathOf);
    const differing = [...new Set([...whole.keys(), ...before.keys()])].filter(
      (column) => canonicalJson(whole.get(column)) !== canonicalJson(before.get(column)),
    );
    const values = new Map(differing.map((column) => [column, whole.get(column)]));
    plan.changed.push({ index: row.index, line: row.line, values, whole });
  }
  return plan;
}

import { FIELDS, type Field, fieldOf, spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { UserError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/values.ts";
import { suggest } from "../../base/suggest.ts";
import { ChoiceNeeded, howToSet, quotedList } from "./remedies.ts";
import type { CaseFileOptions, IsKnownColumn, Mapping } from "./types.ts";

export function knownColumns({ input, expected, id }: CaseFileOptions): IsKnownColumn {
  const given = [input, expected, id].flatMap((name) => (name ? spellingOf(name) : []));
  return (name) => fieldOf(name) !== undefined || given.includes(spellingOf(name));
}

/** The column that the user has named for a field, in the file called `name`. */
export function findNamed(wanted: string, columns: string[], field: string, name: string): string {
  const found =
    columns.find((column) => column === wanted.trim()) ??
    columns.find((column) => spellingOf(column) === spellingOf(wanted));
  if (found !== undefined) return found;
  const hint = suggest(wanted, columns, "Columns found");
  throw new UserError(`${name} has no column "${wanted}" to take the ${field} from. ${hint}`.trim());
}

export interface ColumnChoice {
  mapping: Mapping;
  /** For each field that more than one column could fill, those columns. */
  candidates: Partial<Record<Field, string[]>>;
}

/** A column that the user names comes first, then one with the field's own name, then the only recognised one. */
export function chooseColumns(columns: string[], options: CaseFileOptions & { name: string }): ColumnChoice {
  const { mapping, candidates }: ColumnChoice = { mapping: {}, candidates: {} };
  const given: Mapping = { id: options.id, input: options.input, expected: options.expected };
  for (const field of FIELDS) {
    const wanted = given[field];
    if (wanted) mapping[field] = findNamed(wanted, columns, field, options.name);
  }
  const taken = Object.values(mapping);
  for (const field of FIELDS.filter((field) => given[field] === undefined)) {
    const recognised = columns.filter((column) => fieldOf(column) === field && !taken.includes(column));
    const exact = recognised.includes(field)
      ? [field]
      : recognised.filter((name) => spellingOf(name) === field);
    const found = exact.length > 0 ? exact : recognised;
    if (found.length > 1) candidates[field] = found;
    else if (found.length === 1) mapping[field] = found[0];
  }
  return { mapping, candidates };
}

/** The mapping, where nothing is left to choose. Rows that are no file can only have their columns renamed. */
export function settleColumns(
  columns: string[],
  options: CaseFileOptions & { name: string; isInline?: boolean },
): Mapping {
  const { mapping, candidates } = chooseColumns(columns, options);
  for (const field of FIELDS) {
    const choices = candidates[field];
    if (!choices) continue;
    const canBeNamed = !options.isInline && (field === "input" || field === "expected" || field === "id");
    const remedy = canBeNamed
      ? `Name the right one ${howToSet(field, choices[0] ?? "", options)}`
      : `Rename the right one to "${field}"`;
    const what = field === "expected" ? "expected answer" : field;
    const message = `${options.name} has more than one column that could be the ${what}: ${quotedList(choices)}.`;
    throw new ChoiceNeeded(`${message} ${remedy}.`, choices);
  }
  const others = columns.filter((column) => !Object.values(mapping).includes(column));
  const displaced = others.find(
    (column) => keptNameOf(column) !== column && others.includes(keptNameOf(column)),
  );
  if (displaced !== undefined) {
    const fault = `would keep its column "${displaced}" as "${keptNameOf(displaced)}", which it has already`;
    throw new UserError(`${options.name} ${fault}. Rename one of the two.`);
  }
  return mapping;
}

/** A column named like a field that another column fills would be hidden in templates and lost in exports. */
export function keptNameOf(column: string): string {
  return FIELDS.some((field) => field === column.toLowerCase()) ? `original_${column}` : column;
}

/** A sentence, or a value without a letter. A year, or a short question such as "Solved?", may well name a column. */
const NO_NAME = /^(\S+\s+){3}.*[?.!]$|[？。]$|^(\S+\s+){6}|^(?!(19|20)\d\d$)\P{L}*\d\P{L}*$/su;

/** The cell by which a table's header looks like its first case, where none of its names is a usual one. */
export function caseLikeCell(header: string[]): string | undefined {
  return header.some(fieldOf) ? undefined : header.find((cell) => NO_NAME.test(clip(cell, 200)));
}

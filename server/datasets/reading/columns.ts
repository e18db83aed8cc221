import { UserError } from "../../../shared/errors.ts";
import { suggest } from "../../base/suggest.ts";
import { ChoiceNeeded, howToSet, listOf } from "./remedies.ts";
import type { CaseFileOptions, IsKnownColumn } from "./types.ts";

/** The fields of a case that a column can fill, and the names by which such a column is recognised. */
const RECOGNISED = {
  id: ["id"],
  input: ["input", "question", "prompt", "query", "messages"],
  expected: ["expected", "expectedoutput", "answer", "ideal", "reference", "target", "groundtruth"],
  tags: ["tags"],
  checks: ["checks"],
  turns: ["turns"],
  attachments: ["attachments"],
};

export type Field = keyof typeof RECOGNISED;
export const FIELDS = Object.keys(RECOGNISED) as Field[];

/** The column that fills each field. */
export type Mapping = Partial<Record<Field, string>>;

/** `Ground Truth`, `groundTruth` and `ground_truth` are one name. */
export function spellingOf(name: string): string {
  return name.toLowerCase().replace(/(?<=[^\s_-])[\s_-]+(?=[^\s_-])|\s/g, "");
}

export function fieldOf(column: string): Field | undefined {
  const spelling = spellingOf(column);
  return FIELDS.find((field) => RECOGNISED[field].includes(spelling));
}

export function knownColumns({ input, expected, id }: CaseFileOptions): IsKnownColumn {
  const given = [input, expected, id].flatMap((name) => (name ? spellingOf(name) : []));
  return (name) => fieldOf(name) !== undefined || given.includes(spellingOf(name));
}

function findNamed(wanted: string, columns: string[], field: Field, name: string): string {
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
    const message = `${options.name} has more than one column that could be the ${what}: ${listOf(choices)}.`;
    throw new ChoiceNeeded(`${message} ${remedy}.`, choices);
  }
  return mapping;
}

/** A column named like a field that another column fills would be hidden in templates and lost in exports. */
export function keptNameOf(column: string): string {
  return Object.hasOwn(RECOGNISED, column.toLowerCase()) ? `original_${column}` : column;
}

import { fieldOf, spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { UserError } from "../../../shared/errors.ts";
import { findNamed } from "../../datasets/reading/columns.ts";
import { quotedList } from "../../datasets/reading/remedies.ts";
import type { IsKnownColumn } from "../../datasets/reading/types.ts";

/** Each field that a column can fill, with its other spellings. The input is known by the same names as a case's. */
const OTHER_NAMES = {
  id: ["logid"],
  createdAt: ["timestamp", "datetime", "date", "created"],
  input: [],
  output: ["response", "answer", "completion", "reply"],
  error: [],
  app: [],
  version: ["appversion"],
  versionName: [],
  userId: [],
  conversationId: ["sessionid", "threadid"],
  metadata: [],
  variables: [],
  steps: [],
  scores: [],
  usage: [],
  inputTokens: ["prompttokens"],
  outputTokens: ["completiontokens"],
  cost: [],
  latencyMs: ["durationms"],
} satisfies Record<string, string[]>;

export type LogField = keyof typeof OTHER_NAMES;
export type LogMapping = Partial<Record<LogField, string>>;
export type NamedColumns = Pick<LogMapping, "id" | "input" | "output" | "createdAt">;

const FIELDS = Object.keys(OTHER_NAMES) as LogField[];
const FLAGS: LogMapping = { id: "--id", input: "--input", output: "--output", createdAt: "--created-at" };

function couldFill(column: string, field: LogField): boolean {
  if (field === "input") return fieldOf(column) === "input";
  return [spellingOf(field), ...OTHER_NAMES[field]].includes(spellingOf(column));
}

export function knownLogColumns(named: NamedColumns): IsKnownColumn {
  const given = Object.values(named).flatMap((name) => (name ? spellingOf(name) : []));
  // A wrapper around the rows may well have a version or metadata of its own.
  const telling: LogField[] = ["id", "input", "output"];
  return (name) => telling.some((field) => couldFill(name, field)) || given.includes(spellingOf(name));
}

/** A column that the user names comes first, then one with the field's own name, then the only recognised one. */
export function mapLogColumns(columns: string[], named: LogMapping, file: string): LogMapping {
  const mapping: LogMapping = {};
  for (const field of FIELDS)
    if (named[field]) mapping[field] = findNamed(named[field], columns, field, file);
  const free = columns.filter((column) => !Object.values(mapping).includes(column));
  for (const field of FIELDS.filter((field) => mapping[field] === undefined)) {
    const exact = free.filter((column) => spellingOf(column) === spellingOf(field));
    const found = exact.length > 0 ? exact : free.filter((column) => couldFill(column, field));
    if (found.length > 1) {
      const remedy = FLAGS[field]
        ? `Name the right one with ${FLAGS[field]}`
        : `Rename the right one to "${field}"`;
      throw new UserError(
        `${file} has more than one column that could be the ${field}: ${quotedList(found)}. ${remedy}.`,
      );
    }
    if (found[0] !== undefined) mapping[field] = found[0];
  }
  if (columns.length > 0 && mapping.input === undefined && mapping.output === undefined) {
    throw new UserError(
      `${file} has no column for the input or the output. Name them with --input and --output. Columns found: ${columns.join(", ")}.`,
    );
  }
  return mapping;
}

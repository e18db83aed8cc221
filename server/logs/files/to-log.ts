import { UserError } from "../../../shared/errors.ts";
import { isBlank, isRecord } from "../../../shared/values.ts";
import { tryParseJson } from "../../base/json.ts";
import { inputInCell } from "../../datasets/reading/fields.ts";
import { splitChat } from "../../datasets/reading/shapes.ts";
import type { LogField, LogMapping } from "./columns.ts";
import { type DecimalMark, readNumber } from "./numbers.ts";
import { type DateOrder, readTime } from "./times.ts";

type Columns = Record<string, unknown>;

export const SCORE_COLUMN = /^scores?(?:$|[:.]\s*(.+))/i;
const METADATA_COLUMN = /^metadata[:.]\s*(.+)/i;

/** A cell is a number only where it reads back the same, so `00501` stays text. */
function metadataInCell(cell: string): unknown {
  return Number.isFinite(Number(cell)) && String(Number(cell)) === cell ? Number(cell) : cell;
}

function jsonIn(value: unknown): unknown {
  return typeof value === "string" ? (tryParseJson(value) ?? value) : value;
}

/** A list of scores, or their values by name. A check that could not answer has no value to bring. */
function scoresIn(value: unknown = []): unknown {
  const list = isRecord(value) ? Object.entries(value).map(([name, value]) => ({ name, value })) : value;
  return Array.isArray(list) ? list.filter((score) => !isRecord(score) || score.value !== null) : list;
}

/** How one file sets out its logs. */
export interface Layout {
  mapping: LogMapping;
  textColumns?: Set<string>;
  dateOrder: DateOrder | undefined;
  decimalMark: DecimalMark;
  notes: Set<string>;
}

function otherColumns(
  row: Columns,
  { mapping, textColumns, decimalMark, notes }: Layout,
): { metadata: Columns; scores: Columns[] } {
  const mapped = Object.values(mapping);
  const metadata: [string, unknown][] = [];
  const scores: Columns[] = [];
  for (const [column, value] of Object.entries(row)) {
    if (mapped.includes(column) || isBlank(value)) continue;
    const score = SCORE_COLUMN.exec(column);
    if (score && ["number", "boolean"].includes(typeof readNumber(value, decimalMark))) {
      scores.push({ name: score[1] ?? "score", value: readNumber(value, decimalMark) });
    } else {
      if (score) notes.add(`Some values of "${column}" are not numbers, and are kept as metadata.`);
      const key = METADATA_COLUMN.exec(column)?.[1] ?? column;
      metadata.push([key, textColumns?.has(column) ? metadataInCell(String(value)) : value]);
    }
  }
  return { metadata: Object.fromEntries(metadata), scores };
}

/** A row of a file as the API would be sent it. Any column that fills no field becomes metadata. */
export function logInRow(row: Columns, layout: Layout): Columns {
  const { mapping, textColumns, dateOrder, decimalMark } = layout;
  function read(field: LogField): unknown {
    const column = mapping[field];
    return column === undefined || !Object.hasOwn(row, column) || isBlank(row[column])
      ? undefined
      : row[column];
  }
  const number = (field: LogField): unknown => readNumber(read(field), decimalMark);
  function trimmed(field: LogField): unknown {
    const value = read(field);
    return typeof value === "string" ? value.trim() : value;
  }

  const given = read("input");
  const input =
    typeof given === "string" && textColumns?.has(mapping.input ?? "") ? inputInCell(given) : given;
  const chat = mapping.output === undefined ? splitChat(input) : { input, expected: read("output") };
  if (
    chat.input === undefined &&
    isBlank(chat.expected) &&
    read("error") === undefined &&
    read("metadata") === undefined
  ) {
    throw new UserError("The log has no input and no output. Fill them in, or remove the row.");
  }

  const others = otherColumns(row, layout);
  const [metadata = {}, scores] = [jsonIn(read("metadata")), scoresIn(jsonIn(read("scores")))];
  const isListed = ({ name }: Columns): boolean =>
    Array.isArray(scores) && scores.some((score) => score?.name === name);
  const tokens = { inputTokens: number("inputTokens"), outputTokens: number("outputTokens") };
  return {
    id: trimmed("id"),
    createdAt: read("createdAt") === undefined ? undefined : readTime(read("createdAt"), dateOrder),
    input: chat.input,
    output: chat.expected,
    error: read("error"),
    app: trimmed("app"),
    version: trimmed("versionName") ?? trimmed("version"),
    userId: trimmed("userId"),
    conversationId: trimmed("conversationId"),
    metadata: { ...others.metadata, ...(isRecord(metadata) ? metadata : { metadata }) },
    variables: jsonIn(read("variables")),
    steps: jsonIn(read("steps")),
    scores: Array.isArray(scores)
      ? [...scores, ...others.scores.filter((score) => !isListed(score))]
      : scores,
    usage:
      jsonIn(read("usage")) ??
      ((tokens.inputTokens ?? tokens.outputTokens) === undefined ? undefined : tokens),
    cost: number("cost"),
    latencyMs: number("latencyMs"),
  };
}

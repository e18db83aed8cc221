import { fieldOf, spellingOf } from "../../../shared/datasets/dataset-columns.ts";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { isBlank, isRecord } from "../../../shared/values.ts";
import { columnsOf, isReshaped } from "./shapes.ts";
import type { CaseFileOptions, RowSource } from "./types.ts";

interface NamedRow {
  columns: Record<string, unknown>;
  line: number;
}

/** A source's rows, each with its values under the names in `columns`. */
export interface Records {
  columns: string[];
  rows(): AsyncGenerator<NamedRow>;
}

export function refuseTooManyRows(name: string, count: number): void {
  if (count <= LIMITS.importRows) return;
  const limit = `${formatCount(LIMITS.importRows)} rows`;
  throw new UserError(
    `${name} has more than the limit of ${limit}. Split it into smaller files.`,
    "too_large",
  );
}

/** A table names its columns once. Other files name them in each row, so these are read through to find them all. */
export async function openRecords(source: RowSource, options: CaseFileOptions): Promise<Records> {
  const reshape = !source.header && ![options.input, options.expected].some(isReshaped);
  const respellings = new Map<string, string>();
  let bareColumn: string | undefined;

  async function* rows(): AsyncGenerator<NamedRow> {
    for await (const { value, line } of source.rows()) {
      if (isBlank(value) || (isRecord(value) && Object.keys(value).length === 0)) continue;
      const row = bareColumn && !isRecord(value) ? { [bareColumn]: value } : columnsOf(value, { reshape });
      if (respellings.size === 0) yield { columns: row, line };
      else yield { columns: respell(row, line), line };
    }
  }

  function respell(row: Record<string, unknown>, line: number): Record<string, unknown> {
    const entries = Object.entries(row).map(([key, value]) => [respellings.get(key) ?? key, value] as const);
    const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) < index);
    if (!twice) return Object.fromEntries(entries);
    throw new UserError(`${source.placeOf(line)}: two columns are named "${twice[0]}". Rename one of them.`);
  }

  if (source.header) return { columns: source.header, rows };

  const columns = new Set<string>();
  let bareValue: unknown;
  let count = 0;
  for await (const { value } of source.rows()) {
    refuseTooManyRows(source.name, ++count);
    if (!isRecord(value)) {
      bareValue ??= value;
      continue;
    }
    const row = columnsOf(value, { reshape });
    for (const key of Object.keys(row)) {
      if (columns.has(key) || respellings.has(key)) continue;
      // One row's "Question" is the other rows' "question".
      const isSame = (column: string): boolean => spellingOf(column) === spellingOf(key) && !(column in row);
      const name = (fieldOf(key) && [...columns].find(isSame)) ?? (key.trim() || "unnamed");
      columns.add(name);
      if (name !== key) respellings.set(key, name);
    }
  }
  if (bareValue !== undefined) {
    bareColumn =
      [...columns].find((column) => fieldOf(column) === "input") ??
      Object.keys(columnsOf(bareValue, { reshape }))[0];
    if (bareColumn) columns.add(bareColumn);
  }
  return { columns: [...columns], rows };
}

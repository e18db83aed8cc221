import { fieldOf } from "../../../shared/datasets/dataset-columns.ts";
import { UserError } from "../../../shared/errors.ts";
import { MB } from "../../../shared/limits.ts";
import { isRecord } from "../../../shared/values.ts";
import { inHalves } from "../../base/batches.ts";
import { hashOf } from "../../base/identity.ts";
import { openRecords, type Records, refuseTooManyRows } from "../../datasets/reading/records.ts";
import { openRowFile } from "../../datasets/reading/row-file.ts";
import type { FileOptions, RowSource } from "../../datasets/reading/types.ts";
import { ensureProject } from "../../projects/projects.ts";
import { operation, type Store } from "../../projects/store.ts";
import { type AcceptedLog, acceptLog } from "../ingest/accept.ts";
import { storeLogs } from "../ingest/store.ts";
import { catchUpIndex } from "../search/indexing.ts";
import { knownLogColumns, type LogMapping, mapLogColumns, type NamedColumns } from "./columns.ts";
import { type DecimalMark, showsDecimalComma } from "./numbers.ts";
import { type DateOrder, orderShownBy } from "./times.ts";
import { type Layout, logInRow, SCORE_COLUMN } from "./to-log.ts";

const BATCH = { logs: 500, bytes: 8 * MB };
const ROWS_SAMPLED = 1000;

/** Logs that have been read through once and found sound, so that storing them cannot fail on a bad row. */
export interface LogFile {
  count: number;
  notes: string[];
  logs(): AsyncIterable<AcceptedLog>;
}

/** The reader takes LangSmith's `outputs` for expected answers. In a log they are what the app said. */
async function hasWrappedOutputs(source: RowSource): Promise<boolean> {
  for await (const { value } of source.rows())
    return isRecord(value) && isRecord(value.inputs) && "outputs" in value;
  return false;
}

async function dateOrderOf(records: Records, column: string | undefined): Promise<DateOrder | undefined> {
  if (column === undefined) return undefined;
  for await (const { columns } of records.rows()) {
    const order = orderShownBy(columns[column]);
    if (order || /^\d{4}/.test(String(columns[column]))) return order;
  }
  return undefined;
}

async function decimalMarkOf(records: Records, { cost, latencyMs }: LogMapping): Promise<DecimalMark> {
  const numeric = records.columns.filter(
    (column) => [cost, latencyMs].includes(column) || SCORE_COLUMN.test(column),
  );
  let count = 0;
  for await (const { columns } of records.rows()) {
    if (numeric.some((column) => showsDecimalComma(columns[column]))) return ",";
    if (++count === ROWS_SAMPLED) break;
  }
  return ".";
}

export async function openLogFile(path: string, options: FileOptions, named: NamedColumns): Promise<LogFile> {
  const source = await openRowFile(path, options, knownLogColumns(named));
  const { name, placeOf, textColumns } = source;
  const records = await openRecords(source, { ...options, input: named.input, expected: named.output });
  const mapping = mapLogColumns(records.columns, named, name);
  if (mapping.output === undefined && (await hasWrappedOutputs(source))) {
    mapping.output = records.columns.find((column) => fieldOf(column) === "expected");
  }
  const layout: Layout = {
    mapping,
    textColumns,
    dateOrder: await dateOrderOf(records, mapping.createdAt),
    decimalMark: await decimalMarkOf(records, mapping),
    notes: source.notes,
  };

  /** A row without an id gets one from its content, so that importing a file again adds nothing. */
  async function* logs(): AsyncGenerator<AcceptedLog> {
    const lineOfId = new Map<string, number>();
    const repeats = new Map<string, number>();
    for await (const { columns, line } of records.rows()) {
      refuseTooManyRows(name, lineOfId.size + 1);
      let log: AcceptedLog;
      try {
        const row = logInRow(columns, layout);
        const hash = row.id === undefined ? hashOf(row) : undefined;
        if (hash !== undefined && lineOfId.has(hash)) repeats.set(hash, (repeats.get(hash) ?? 1) + 1);
        log = acceptLog({ ...row, id: row.id ?? [hash, repeats.get(hash ?? "")].filter(Boolean).join("-") });
      } catch (error) {
        throw error instanceof UserError
          ? new UserError(`${placeOf(line)}: ${error.message}`, error.code)
          : error;
      }
      const earlier = lineOfId.get(log.id);
      if (earlier !== undefined) {
        throw new UserError(
          `${placeOf(line)}: the id "${log.id}" is already used at ${placeOf(earlier)}. Give each log its own id.`,
        );
      }
      // An id cut from a piece of the file would keep that whole piece in memory, and its copy does not.
      lineOfId.set(structuredClone(log.id), line);
      yield log;
    }
  }

  let count = 0;
  let hasOutput = false;
  for await (const { output } of logs()) {
    count++;
    hasOutput ||= output !== undefined;
  }
  if (count === 0)
    throw new UserError(`${name} has no logs. Give each one a row, with its input and output.`);
  const notes = [...source.notes];
  if (!hasOutput)
    notes.push(`No log in ${name} has an output. If a column holds it, name that with --output.`);
  return { count, notes, logs };
}

/** Gives how many were new. */
export const importLogBatch = operation(
  "write",
  "import-logs",
  async ({ db, project }, { logs }: { logs: AcceptedLog[] }) => {
    const added = await db.tx(async (tx) => storeLogs(tx, (await ensureProject(tx, project)).id, logs));
    await catchUpIndex(db);
    return added;
  },
);

/** Stores a batch at a time, so that a server beside it keeps taking logs. Gives how many were new. */
export async function importLogs(
  store: Store,
  file: LogFile,
  onProgress: (done: number) => void,
): Promise<number> {
  let batch: AcceptedLog[] = [];
  let [bytes, done, added] = [0, 0, 0];
  async function flush(): Promise<void> {
    for (const some of await inHalves(batch, (logs) => store.call(importLogBatch, { logs }))) added += some;
    done += batch.length;
    onProgress(done);
    [batch, bytes] = [[], 0];
  }
  for await (const log of file.logs()) {
    bytes += JSON.stringify(log).length;
    if (batch.push(log) >= BATCH.logs || bytes >= BATCH.bytes) await flush();
  }
  await flush();
  return added;
}

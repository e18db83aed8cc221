import { MB } from "../../../shared/limits.ts";

/** As SQLite holds it: a truth value is 0 or 1, and a time is in milliseconds. */
export type Cell = string | number | Buffer | null;
export type Row = Cell[];

export interface Column {
  name: string;
  /** PostgreSQL's name for it, as SQLite's types say less. */
  type: string;
}

export interface Table {
  name: string;
  columns: Column[];
}

/** One end of a copy, within one transaction. */
export interface Side {
  batchesOf(table: Table): AsyncIterable<Row[]>;
  insert(table: Table, rows: Row[]): Promise<void>;
  exec(sql: string): Promise<unknown>;
}

/** A batch ends at whichever of these it reaches first, which bounds the memory that a copy takes. */
export const BATCH = { rows: 500, bytes: 2 * MB };

/** Each database has its own migrations, its own kind of search index, and triggers that fill the rest. */
export const NOT_COPIED = ["thumbwheel_migrations", "log_words", "reactions", "stale_reactions"];

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export const columnList = ({ columns }: Table): string => columns.map(({ name }) => quoted(name)).join(", ");

/** Groups items into batches, given the size of each. */
export function* inBatches<Item>(items: Iterable<Item>, bytesOf: (item: Item) => number): Generator<Item[]> {
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    batch.push(item);
    bytes += bytesOf(item);
    if (batch.length < BATCH.rows && bytes < BATCH.bytes) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

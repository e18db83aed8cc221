import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Dialect } from "./kit.ts";
import type { Places } from "./places.ts";

/** What both a database and a transaction can do. */
export interface Reader extends Pick<NodePgDatabase, "select" | "selectDistinct" | "with" | "$with"> {
  readonly dialect: Dialect;
}

export interface Tx extends Reader, Pick<NodePgDatabase, "insert" | "update" | "delete"> {
  /** The fast way to insert any number of rows. A value left out is null, or the next serial number. */
  insertMany<Table extends PgTable>(
    table: Table,
    rows: Table["$inferInsert"][],
    options?: { skipConflicts: boolean },
  ): Promise<void>;

  /** Waits for other transactions that hold this name. Take it before a read that a write depends on. */
  lock(name: string): Promise<void>;
}

export interface TxOptions {
  /** Resolve at the commit, which the end of this process cannot undo. It is on disk once `synced` has resolved. */
  syncsLater?: boolean;
}

/** It has no write methods of its own, so every write is in a transaction. */
export interface Db extends Reader {
  /**
   * Runs `work` atomically, and resolves once it is on disk. SQLite has one writer, so inside `work` use only
   * `tx`, and never wait for a model or for another transaction.
   */
  tx<Value>(work: (tx: Tx) => Promise<Value>, options?: TxOptions): Promise<Value>;
  /** Resolves once all that has been committed is on disk. */
  synced(): Promise<void>;
  /** For reads that may be slow. They hold up no write and no other read, and stop when the signal aborts. */
  cancellable(signal: AbortSignal): Reader;
  /** For work that is too long for a transaction, and that one process at a time may do. */
  places: Places;
  /** SQLite only: the absolute path. */
  file?: string;
  /** PostgreSQL only: lends the connections to a library with SQL of its own. */
  executeSql?(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  close(): Promise<void>;
}

export function readerOf(orm: NodePgDatabase, dialect: Dialect): Reader {
  return {
    dialect,
    select: orm.select.bind(orm),
    selectDistinct: orm.selectDistinct.bind(orm),
    with: orm.with.bind(orm),
    $with: orm.$with,
  };
}

export function writerOf(orm: NodePgDatabase, dialect: Dialect): Omit<Tx, "insertMany" | "lock"> {
  return {
    ...readerOf(orm, dialect),
    insert: orm.insert.bind(orm),
    update: orm.update.bind(orm),
    delete: orm.delete.bind(orm),
  };
}

/** The row of a query that always gives exactly one, such as an aggregate or an insert with `returning`. */
export function only<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error("Expected one row, found none.");
  return row;
}

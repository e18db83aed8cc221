import Database from "better-sqlite3";
import { getTableColumns, getTableName, type Table } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import { drizzle } from "drizzle-orm/sqlite-proxy";
import { addFunctions, bindable } from "./sqlite-functions.ts";

const STATEMENTS_KEPT = 300;

export function ormOver(
  query: (sql: string, values: unknown[]) => Promise<{ rows: unknown[] }>,
): NodePgDatabase {
  return drizzle(query, undefined, { casing: "snake_case" }) as unknown as NodePgDatabase;
}

/** One connection, with its prepared statements and a Drizzle that speaks through it. */
export class SqliteConnection {
  readonly raw: Database.Database;
  /** The proxy driver is asynchronous like PostgreSQL's, which lets one set of queries serve both. */
  readonly orm: NodePgDatabase;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #inserts = new Map<Table, (rows: Record<string, unknown>[], skipConflicts: boolean) => void>();

  constructor(path: string, options: Database.Options) {
    this.raw = new Database(path, options);
    addFunctions(this.raw);
    const query = async (sql: string, values: unknown[]): Promise<{ rows: unknown[] }> => {
      const statement = this.prepare(sql);
      if (statement.reader) return { rows: statement.raw().all(values.map(bindable)) };
      statement.run(values.map(bindable));
      return { rows: [] };
    };
    this.orm = ormOver(query);
  }

  prepare(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size >= STATEMENTS_KEPT) this.#statements.clear();
      statement = this.raw.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  /** One prepared statement, run row by row, is four times as fast here as a multi-row insert. */
  insertMany(table: Table, rows: Record<string, unknown>[], skipConflicts: boolean): void {
    if (!this.#inserts.has(table)) this.#inserts.set(table, this.#inserter(table));
    this.#inserts.get(table)?.(rows, skipConflicts);
  }

  #inserter(table: Table): (rows: Record<string, unknown>[], skipConflicts: boolean) => void {
    const columns = Object.entries(getTableColumns(table));
    const names = columns.map(([key]) => `"${toSnakeCase(key)}"`);
    const sql = `insert into "${getTableName(table)}" (${names}) values (${names.map(() => "?")})`;
    return (rows, skipConflicts) => {
      const statement = this.prepare(skipConflicts ? `${sql} on conflict do nothing` : sql);
      for (const row of rows) {
        statement.run(
          columns.map(([key, column]) => (row[key] == null ? null : column.mapToDriverValue(row[key]))),
        );
      }
    };
  }
}

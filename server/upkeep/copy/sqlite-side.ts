import { existsSync } from "node:fs";
import Sqlite, { type Database } from "better-sqlite3";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { appliedIn } from "../../db/sqlite.ts";
import { type Cell, columnList, inBatches, NOT_COPIED, quoted, type Row, type Side } from "./types.ts";

/** Opens a file that is a Thumbwheel database already, and changes nothing in it. */
export function openExisting(path: string): Database {
  if (!existsSync(path)) throw new UserError(`There is no database at ${path}.`, "not_found");
  let database: Database | undefined;
  try {
    database = new Sqlite(path, { fileMustExist: true });
    if (appliedIn(database, path).length === 0) throw new UserError(`${path} is empty.`);
    return database;
  } catch (error) {
    database?.close();
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot open the database ${path}: ${messageOf(error)}.`);
  }
}

/** Every column that a copy must carry, as `table.column`. */
export function sqliteColumns(database: Database): string[] {
  const columns = database
    .prepare(
      `select t.name, c.name from pragma_table_list t, pragma_table_info(t.name) c
       where t.schema = 'main' and t.type = 'table' and t.name not glob 'sqlite_*'`,
    )
    .raw()
    .all() as [string, string][];
  return columns.filter(([table]) => !NOT_COPIED.includes(table)).map((names) => names.join("."));
}

const sizeOf = (cell: Cell): number => (typeof cell === "number" ? 8 : (cell?.length ?? 0));

export function sqliteSide(database: Database): Side {
  return {
    async *batchesOf(table) {
      const select = database.prepare(`select ${columnList(table)} from ${quoted(table.name)}`).raw();
      yield* inBatches(select.iterate() as Iterable<Row>, (row) =>
        row.reduce<number>((bytes, cell) => bytes + sizeOf(cell), 0),
      );
    },
    async insert(table, rows) {
      const marks = table.columns.map(() => "?");
      const insert = database.prepare(
        `insert into ${quoted(table.name)} (${columnList(table)}) values (${marks})`,
      );
      for (const row of rows) insert.run(row);
    },
    exec: async (sql) => database.exec(sql),
  };
}

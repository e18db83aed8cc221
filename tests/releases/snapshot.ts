import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { findPrograms } from "../support/postgres-server.ts";

/** Makes each key of `swaps` its value. */
export function swapped(text, swaps) {
  return Object.entries(swaps).reduce((result, [from, to]) => result.replaceAll(from, to), text);
}

function withFile(file, work) {
  const database = new Database(file, { fileMustExist: true });
  try {
    return work(database);
  } finally {
    database.close();
  }
}

const OWN_TABLES = "select name from pragma_table_list where type = 'table' and name not like 'sqlite_%'";

function swapInFile(database, swaps) {
  const texts = `select own.name, its.name from (${OWN_TABLES}) own, pragma_table_info(own.name) its where its.type = 'TEXT'`;
  for (const [table, column] of database.prepare(texts).raw().all()) {
    const update = `update "${table}" set "${column}" = replace("${column}", @from, @to) where instr("${column}", @from)`;
    for (const [from, to] of Object.entries(swaps)) database.prepare(update).run({ from, to });
  }
}

const sqlite = {
  file: "sqlite/thumbwheel.db.gz",
  save(workspace, swaps) {
    withFile(workspace.databaseLocation, (database) => {
      swapInFile(database, swaps);
      // The planner's samples and the free pages still hold what was swapped out.
      database.exec("drop table if exists sqlite_stat4; vacuum");
    });
    return readFileSync(workspace.databaseLocation);
  },
  restore({ databaseLocation: file }, bytes, swaps) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
    withFile(file, (database) => swapInFile(database, swaps));
  },
  tables: `${OWN_TABLES} union select 'log_words'`,
  shape: `select own.name || '.' || its.name || ' ' || its.type || ' ' || its."notnull" as part
    from (${OWN_TABLES}) own, pragma_table_info(own.name) its
    union select sql from sqlite_master where type in ('index', 'trigger') and sql is not null`,
};

const postgres = {
  file: "postgres/thumbwheel.sql.gz",
  save({ databaseLocation }, swaps) {
    const flags = ["--inserts", "--no-owner", "--no-privileges", databaseLocation];
    const dump = execFileSync(join(findPrograms(), "pg_dump"), flags, {
      encoding: "utf8",
      maxBuffer: 2 ** 27,
    });
    // Only psql knows the one kind of line, and only some servers the other.
    return swapped(dump.replace(/^(\\(un)?restrict |SET \w+_timeout ).*\n/gm, ""), swaps);
  },
  restore: (workspace, bytes, swaps) => workspace.query(swapped(bytes.toString(), swaps)),
  tables: "select tablename as name from pg_tables where schemaname = 'public'",
  shape: `select concat_ws(' ', table_name, column_name, data_type, is_nullable) as part
    from information_schema.columns where table_schema = 'public'
    union select indexdef from pg_indexes where schemaname = 'public'
    union select pg_get_triggerdef(oid) from pg_trigger where not tgisinternal`,
};

export const SNAPSHOTS = { sqlite, postgres };

/** Every row, by table, read with no help from Thumbwheel. */
export async function rowsIn(workspace, database) {
  const rows = {};
  for (const { name } of await workspace.query(SNAPSHOTS[database].tables)) {
    // The search index cannot be read back on SQLite, but it knows which logs it holds.
    const all = await workspace.query(`select ${name === "log_words" ? "rowid" : "*"} from "${name}"`);
    rows[name] = JSON.parse(JSON.stringify(all));
  }
  return rows;
}

/** The columns, indexes and triggers. */
export async function shapeOf(workspace, database) {
  return (await workspace.query(SNAPSHOTS[database].shape)).map(({ part }) => part).sort();
}

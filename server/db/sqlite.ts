import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Database } from "better-sqlite3";
import { messageOf, UserError } from "../../shared/errors.ts";
import { CREATE_JOURNAL, pendingStatements, READ_JOURNAL } from "./migrations.ts";
import { NO_OTHER_PROCESS, Places } from "./places.ts";
import { SqliteConnection } from "./sqlite-connection.ts";
import { SqliteWriter, whenUnlocked } from "./sqlite-writer.ts";
import { type Db, readerOf } from "./types.ts";

function pendingIn(database: Database, path: string): string[] {
  const tables = database.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  if (tables.length === 0) return [CREATE_JOURNAL, ...pendingStatements("sqlite", [], path)];
  if (!tables.includes("thumbwheel_migrations")) {
    throw new UserError(`${path} is another program's database. Point THUMBWHEEL_DB at a new file.`);
  }
  return pendingStatements("sqlite", database.prepare(READ_JOURNAL).pluck().all() as number[], path);
}

function prepareForUse(database: Database, path: string): void {
  // This comes before any write, so that a database that is refused stays as it was.
  const isCurrent = pendingIn(database, path).length === 0;
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  if (!isCurrent) {
    // A migration may rebuild a table, and dropping the old one would cascade to its children.
    database.pragma("foreign_keys = OFF");
    // Asked again under the lock, as another process may have migrated meanwhile.
    database.transaction(() => database.exec(pendingIn(database, path).join(";\n"))).immediate();
  }
  database.pragma("foreign_keys = ON");
}

function explain(error: unknown, path: string): UserError {
  if (error instanceof UserError) return error;
  if (/bindings file|NODE_MODULE_VERSION/.test(messageOf(error))) {
    return new UserError(
      "SQLite's native part is missing, or was built for another version of Node. " +
        'Run "npm rebuild better-sqlite3" where Thumbwheel is installed, with install scripts allowed.',
    );
  }
  return new UserError(`Cannot open the database ${path}: ${messageOf(error)}. Check THUMBWHEEL_DB.`);
}

export async function openSqlite(path: string): Promise<Db> {
  let writing: SqliteConnection | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writing = new SqliteConnection(path, { timeout: 0 });
    const { raw } = writing;
    await whenUnlocked(() => prepareForUse(raw, path));
  } catch (error) {
    writing?.raw.close();
    throw explain(error, path);
  }
  // Reads have their own connection, so that they never see a transaction that is still open.
  const reading = new SqliteConnection(path, { readonly: true });
  const writer = new SqliteWriter(writing);
  return {
    ...readerOf(reading.orm, "sqlite"),
    tx: (work) => writer.tx(work),
    places: new Places(NO_OTHER_PROCESS),
    async close() {
      await writer.idle();
      reading.raw.close();
      writing.raw.close();
    },
  };
}

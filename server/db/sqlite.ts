import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import type { Database } from "better-sqlite3";
import { messageOf, UserError } from "../../shared/errors.ts";
import { gathered } from "../base/batches.ts";
import { CREATE_JOURNAL, pendingStatements, READ_JOURNAL } from "./migrations.ts";
import { NO_OTHER_PROCESS, Places } from "./places.ts";
import { backUpBeforeMigration } from "./snapshots.ts";
import { ormOver, SqliteConnection } from "./sqlite-connection.ts";
import { SqliteReaders } from "./sqlite-readers.ts";
import { SqliteWriter, whenUnlocked } from "./sqlite-writer.ts";
import { type Db, readerOf } from "./types.ts";

/** The ids of the migrations that a database has had. A new one has had none. */
export function appliedIn(database: Database, path: string): number[] {
  const tables = database.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  if (tables.length === 0) return [];
  if (!tables.includes("thumbwheel_migrations")) {
    throw new UserError(`${path} is another program's database. Point THUMBWHEEL_DB at a new file.`);
  }
  return database.prepare(READ_JOURNAL).pluck().all() as number[];
}

function backUp(path: string, migration: number): void {
  try {
    console.error(
      `Upgrading the database. It is kept as it was in ${backUpBeforeMigration(path, migration)}`,
    );
  } catch (error) {
    throw new UserError(
      `${path} must be upgraded, but could not be backed up first: ${messageOf(error)}. ` +
        "It has been left as it was. Make room for a copy in its folder, and try again.",
    );
  }
}

/** Asks again what is pending, as another process may have migrated before this one had the lock. */
function migrateUnderLock(database: Database, path: string): void {
  const applied = appliedIn(database, path);
  const pending = pendingStatements("sqlite", applied, path);
  if (pending.length > 0 && applied.length > 0) backUp(path, applied.length);
  database.exec([CREATE_JOURNAL, ...pending].join(";\n"));
}

function prepareForUse(database: Database, path: string): void {
  // This comes before any write, so that a database that is refused stays as it was.
  const isCurrent = pendingStatements("sqlite", appliedIn(database, path), path).length === 0;
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  // Index pages change again and again, so rarer checkpoints copy far fewer. This is 32 MB of log.
  database.pragma("wal_autocheckpoint = 8000");
  if (!isCurrent) {
    // A migration may rebuild a table, and dropping the old one would cascade to its children.
    database.pragma("foreign_keys = OFF");
    database.transaction(() => migrateUnderLock(database, path)).immediate();
  }
  database.pragma("foreign_keys = ON");
}

function explain(error: unknown, path: string): UserError {
  if (error instanceof UserError) return error;
  if (messageOf(error).includes("better_sqlite3.node")) {
    const manifest = createRequire(import.meta.url).resolve("better-sqlite3/package.json");
    return new UserError(`SQLite's native part is missing, or was built for another Node or machine.
To get it, run this in ${resolve(manifest, "../../..")}:

  npm install-scripts approve better-sqlite3    # only on npm 12 or later
  npm rebuild better-sqlite3 --ignore-scripts=false`);
  }
  return new UserError(`Cannot open the database ${path}: ${messageOf(error)}. Check THUMBWHEEL_DB.`);
}

/** What a commit at full sync does last, but off the event loop. SQLite holds no lock on this file to be lost. */
async function syncLog(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.sync().finally(() => file.close());
}

export async function openSqlite(path: string): Promise<Db> {
  let writing: SqliteConnection | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    // It will hold private chats. SQLite gives its -wal and -shm files the same permissions.
    if (!existsSync(path)) writeFileSync(path, "", { flag: "a", mode: 0o600 });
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
  const log = `${realpathSync(path)}-wal`;
  const readers = new SqliteReaders(resolve(path));
  return {
    ...readerOf(reading.orm, "sqlite"),
    tx: (work, options) => writer.tx(work, options),
    synced: gathered<void, void>(() => syncLog(log), Infinity),
    cancellable: (signal) =>
      readerOf(
        ormOver((sql, values) => readers.query({ sql, values }, signal)),
        "sqlite",
      ),
    places: new Places(NO_OTHER_PROCESS),
    file: resolve(path),
    async close() {
      await readers.close();
      await writer.idle();
      reading.raw.close();
      writing.raw.close();
    },
  };
}

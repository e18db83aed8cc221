import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";

const MIGRATION_BACKUPS_KEPT = 2;

function syncToDisk(path: string, flags: string): void {
  const file = openSync(path, flags);
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** A file that only its owner can read, and that has its name only once it is whole and on disk. */
export class PendingFile {
  readonly partial: string;
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    this.partial = `${path}.${process.pid}.partial`;
    this.discard();
    closeSync(openSync(this.partial, "wx", 0o600));
  }

  publish(): void {
    syncToDisk(this.partial, "r+");
    renameSync(this.partial, this.#path);
    if (process.platform !== "win32") syncToDisk(dirname(this.#path), "r");
  }

  discard(): void {
    for (const end of ["", "-journal"]) rmSync(this.partial + end, { force: true });
  }
}

/** Fills an empty file with what was committed at one moment. Writers carry on, and deleted rows leave no trace. */
export function writeSnapshot(path: string, into: string): void {
  const source = new Database(path, { fileMustExist: true });
  try {
    source.prepare("vacuum into ?").run(into);
  } finally {
    source.close();
  }
}

const backupsFolderOf = (path: string): string => `${path}.backups`;

/** The copies that were made of a database before its migrations, the newest first. */
export function migrationBackupsOf(path: string): string[] {
  const folder = backupsFolderOf(path);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^before-migration-\d+\.db$/.test(name))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
}

/**
 * The caller holds the write lock. The copy is named for the migration, so one that fails again and again pushes
 * no older copy out.
 */
export function backUpBeforeMigration(path: string, migration: number): string {
  const folder = backupsFolderOf(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(folder)) {
    if (/^before-migration-.*\.partial(-journal)?$/.test(name)) rmSync(join(folder, name));
  }
  const backup = join(folder, `before-migration-${migration}.db`);
  const file = new PendingFile(backup);
  try {
    writeSnapshot(path, file.partial);
    file.publish();
  } finally {
    file.discard();
  }
  const older = migrationBackupsOf(path).filter((other) => other !== backup);
  for (const old of older.slice(MIGRATION_BACKUPS_KEPT - 1)) rmSync(old);
  return backup;
}

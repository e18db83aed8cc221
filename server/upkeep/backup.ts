import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { codeOf, messageOf, UserError } from "../../shared/errors.ts";
import { isPostgres } from "../db/open.ts";
import { PendingFile, writeSnapshot } from "../db/snapshots.ts";
import { openExisting } from "./copy/sqlite-side.ts";

/** SQLite would take a file by one of these names for its own, and delete it. */
function isPartOf(location: string, path: string): boolean {
  if (isPostgres(location)) return false;
  const real = existsSync(path) ? realpathSync(path) : resolve(path);
  const names = [realpathSync(location), resolve(location)];
  return names.some((name) => ["", "-wal", "-shm", "-journal"].some((end) => name + end === real));
}

function requireFree(location: string, path: string, force: boolean): void {
  if (isPartOf(location, path)) throw new UserError(`${path} is the database itself. Name another file.`);
  if (existsSync(path)) {
    if (statSync(path).isDirectory())
      throw new UserError(`${path} is a folder. Name a file in it, such as thumbwheel-backup.db.`);
    if (!force) throw new UserError(`${path} exists. Name another file, or pass --force.`, "conflict");
  }
  // SQLite would apply a leftover log to the new file, and ruin it.
  const log = [`${path}-wal`, `${path}-journal`].find(existsSync);
  if (log)
    throw new UserError(`${path} is in use as a database, as ${log} shows. Name another file.`, "conflict");
}

function check(path: string): void {
  const copy = openExisting(path);
  try {
    const verdict = copy.pragma("quick_check(1)", { simple: true });
    if (verdict !== "ok") throw new Error(`the copy is damaged (${verdict})`);
  } finally {
    copy.close();
  }
}

/** Writes a SQLite file of the database as it is now, which it neither migrates nor changes. Gives its size. */
export async function backUp(
  location: string,
  path: string,
  { force = false, signal }: { force?: boolean; signal?: AbortSignal } = {},
): Promise<number> {
  if (/^\w+:\/\//.test(path))
    throw new UserError('A backup is a file. To fill PostgreSQL, use "thumbwheel copy".');
  if (!isPostgres(location)) openExisting(location).close();
  requireFree(location, path, force);
  let file: PendingFile | undefined;
  try {
    file = new PendingFile(path);
    if (isPostgres(location)) {
      await (await import("./copy/from-postgres.ts")).copyFromPostgres(location, file.partial, signal);
    } else writeSnapshot(location, file.partial);
    check(file.partial);
    // A signal that came while SQLite was working is heard only now.
    await nextTurn();
    await nextTurn();
    signal?.throwIfAborted();
    requireFree(location, path, force);
    file.publish();
    return statSync(path).size;
  } catch (error) {
    if (error instanceof UserError || signal?.aborted) throw error;
    const cause = codeOf(error) === "ENOENT" ? "its folder does not exist" : messageOf(error).split(",")[0];
    throw new UserError(`Cannot write ${path}: ${cause}.`);
  } finally {
    file?.discard();
  }
}

import { readMigrationFiles } from "drizzle-orm/migrator";
import { UserError } from "../../shared/errors.ts";
import { packagePath } from "../base/paths.ts";
import type { Dialect } from "./kit.ts";

export const CREATE_JOURNAL = "create table if not exists thumbwheel_migrations (id bigint primary key)";
export const READ_JOURNAL = "select id from thumbwheel_migrations";

/**
 * The statements that bring a database up to date, given the ids in its journal. Drizzle's own migrator would
 * neither refuse a newer database nor stand two processes starting at once.
 */
export function pendingStatements(dialect: Dialect, applied: number[], name: string): string[] {
  const known = readMigrationFiles({ migrationsFolder: packagePath("migrations", dialect) });
  if (applied.some((id) => !known.some(({ folderMillis }) => folderMillis === id))) {
    throw new UserError(
      `${name} was written by a newer release of Thumbwheel, and has been left untouched. ` +
        "Upgrade Thumbwheel, or point THUMBWHEEL_DB at another database.",
    );
  }
  return known
    .filter(({ folderMillis }) => !applied.includes(folderMillis))
    .flatMap(({ sql, folderMillis }) => [
      ...sql,
      `insert into thumbwheel_migrations values (${folderMillis})`,
    ]);
}

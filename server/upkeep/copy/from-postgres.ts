import Sqlite from "better-sqlite3";
import { UserError } from "../../../shared/errors.ts";
import { CREATE_JOURNAL, pendingStatements, READ_JOURNAL } from "../../db/migrations.ts";
import { copyTables, requireSameColumns } from "./copier.ts";
import { postgresSide, postgresTables, tableNamesIn, withPostgres } from "./postgres-side.ts";
import { sqliteColumns, sqliteSide } from "./sqlite-side.ts";

/** Makes a SQLite database of an empty file, with all that PostgreSQL held at one moment. It writes nothing there. */
export function copyFromPostgres(url: string, path: string, signal?: AbortSignal): Promise<void> {
  return withPostgres(url, async (client) => {
    await client.query("begin isolation level repeatable read read only");
    if (!(await tableNamesIn(client)).includes("thumbwheel_migrations")) {
      throw new UserError("The PostgreSQL database holds nothing of Thumbwheel's. Check THUMBWHEEL_DB.");
    }
    const applied = (await client.query(READ_JOURNAL)).rows.map(({ id }) => Number(id));
    if (pendingStatements("postgres", applied, "The PostgreSQL database").length > 0) {
      throw new UserError(
        "The PostgreSQL database belongs to an earlier release of Thumbwheel. Back it up with that release.",
      );
    }
    const tables = await postgresTables(client);
    const target = new Sqlite(path);
    try {
      // The file is thrown away on any fault, and synced once it is whole.
      target.exec("pragma synchronous = OFF; pragma foreign_keys = OFF; begin");
      target.exec([CREATE_JOURNAL, ...pendingStatements("sqlite", [], path)].join(";\n"));
      requireSameColumns(tables, sqliteColumns(target));
      await copyTables(tables, postgresSide(client), sqliteSide(target), { signal });
      target.exec("commit");
    } finally {
      target.close();
    }
  });
}

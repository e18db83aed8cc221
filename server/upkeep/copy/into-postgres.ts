import type pg from "pg";
import { UserError } from "../../../shared/errors.ts";
import { CREATE_JOURNAL, pendingStatements, READ_JOURNAL } from "../../db/migrations.ts";
import { isPostgres, openDatabase } from "../../db/open.ts";
import { catchUpIndex } from "../../logs/search/indexing.ts";
import { type CopiedTable, type CopyOptions, copyTables, requireSameColumns } from "./copier.ts";
import { postgresSide, postgresTables, tableNamesIn, withPostgres } from "./postgres-side.ts";
import { openExisting, sqliteColumns, sqliteSide } from "./sqlite-side.ts";
import { quoted, type Table } from "./types.ts";

export interface Copy {
  tables: CopiedTable[];
  /** Something wrote to the source after the moment that was copied. */
  sourceChanged: boolean;
}

function occupied(table: string): UserError {
  return new UserError(
    `The PostgreSQL database is in use: it has the table ${table}, and has been left untouched. ` +
      "Create an empty database, and copy into that.",
    "conflict",
  );
}

/** A database that Thumbwheel has opened and never written to is as good as a new one. */
async function prepareTarget(client: pg.Client): Promise<Table[]> {
  await client.query("select pg_advisory_xact_lock(hashtextextended('thumbwheel migrations', 0))");
  const names = await tableNamesIn(client);
  if (names[0] !== undefined && !names.includes("thumbwheel_migrations")) throw occupied(names[0]);
  await client.query(CREATE_JOURNAL);
  const applied = (await client.query(READ_JOURNAL)).rows.map(({ id }) => Number(id));
  for (const statement of pendingStatements("postgres", applied, "The PostgreSQL database")) {
    await client.query(statement);
  }
  // Being served is not being written to.
  await client.query("delete from server_address");
  const tables = await postgresTables(client);
  for (const { name } of tables) {
    const holdsRows = async (): Promise<boolean> =>
      (await client.query(`select from ${quoted(name)} limit 1`)).rowCount !== 0;
    // Asked before the lock as well, so that a database in use is never held up.
    if (await holdsRows()) throw occupied(`${name}, with rows in it`);
    await client.query(`lock table ${quoted(name)} in exclusive mode`);
    if (await holdsRows()) throw occupied(`${name}, with rows in it`);
  }
  return tables;
}

async function advanceSequences(client: pg.Client, tables: Table[]): Promise<void> {
  for (const { name, columns } of tables) {
    for (const column of columns.filter(({ type }) => type === "bigint")) {
      const found = await client.query("select pg_get_serial_sequence($1, $2) as name", [
        quoted(name),
        column.name,
      ]);
      const sequence: string | null = found.rows[0].name;
      if (sequence === null) continue;
      await client.query(
        `select setval($1, coalesce(max(${quoted(column.name)}), 0) + 1, false) from ${quoted(name)}`,
        [sequence],
      );
    }
  }
}

async function indexLogs(url: string, signal?: AbortSignal): Promise<void> {
  const db = await openDatabase(url);
  await catchUpIndex(db, signal).finally(() => db.close());
}

/** All in one transaction, but for the search index, which a server finishes if this is cut short. */
export async function copyIntoPostgres(
  path: string,
  url: string,
  options: CopyOptions & { onVerified?: () => void } = {},
): Promise<Copy> {
  if (isPostgres(path) || !isPostgres(url)) {
    throw new UserError(
      'Name a SQLite file, and then a postgres:// URL. For the other direction, use "thumbwheel backup".',
    );
  }
  const source = openExisting(path);
  try {
    // Brings an older file, such as a backup, up to the schema that the target is given.
    await (await openDatabase(path)).close();
    const version = (): unknown => source.pragma("data_version", { simple: true });
    const before = version();
    source.exec("begin");
    const tables = await withPostgres(url, async (client) => {
      await client.query("begin");
      const schema = await prepareTarget(client);
      requireSameColumns(schema, sqliteColumns(source));
      const copied = await copyTables(schema, sqliteSide(source), postgresSide(client), options);
      await advanceSequences(client, schema);
      await client.query(`analyze ${schema.map(({ name }) => quoted(name))}`);
      options.signal?.throwIfAborted();
      await client.query("commit");
      return copied;
    });
    source.exec("commit");
    options.onVerified?.();
    await indexLogs(url, options.signal);
    return { tables, sourceChanged: version() !== before };
  } finally {
    source.close();
  }
}

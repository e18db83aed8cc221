import pg from "pg";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { chunksOf, groupBy } from "../../db/queries.ts";
import {
  BATCH,
  type Cell,
  type Column,
  columnList,
  inBatches,
  NOT_COPIED,
  quoted,
  type Row,
  type Side,
  type Table,
} from "./types.ts";

const MOST_PARAMETERS = 30_000;
const TIME = "timestamp with time zone";

/** Runs `work` on a connection of its own. A transaction that it leaves open is rolled back. */
export async function withPostgres<Value>(
  url: string,
  work: (client: pg.Client) => Promise<Value>,
): Promise<Value> {
  let client: pg.Client;
  try {
    client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 30_000, keepAlive: true });
    await client.on("error", () => {}).connect();
  } catch (error) {
    throw new UserError(`Cannot open the PostgreSQL database: ${messageOf(error)}.`);
  }
  try {
    // Without the first, a server may round the numbers that it sends.
    await client.query(
      "set extra_float_digits = 3; set statement_timeout = 0; set idle_in_transaction_session_timeout = 0",
    );
    return await work(client);
  } finally {
    await client.end();
  }
}

export async function tableNamesIn(client: pg.Client): Promise<string[]> {
  const { rows } = await client.query("select tablename from pg_tables where schemaname = current_schema()");
  return rows.map(({ tablename }) => tablename);
}

/** The tables that the database itself lists, each after those that it refers to. */
export async function postgresTables(client: pg.Client): Promise<Table[]> {
  const { rows: columns } = await client.query<Column & { owner: string }>(
    `select table_name as owner, column_name as name, data_type as type
     from information_schema.columns join information_schema.tables using (table_schema, table_name)
     where table_schema = current_schema() and table_type = 'BASE TABLE' and table_name <> all($1)
     order by table_name, ordinal_position`,
    [NOT_COPIED],
  );
  const { rows: references } = await client.query<{ child: string; parent: string }>(
    `select child.relname as child, parent.relname as parent from pg_constraint
     join pg_class child on child.oid = conrelid join pg_class parent on parent.oid = confrelid
     where contype = 'f' and connamespace = to_regnamespace(quote_ident(current_schema()))`,
  );
  const unplaced = groupBy(columns, ({ owner }) => owner);
  const tables: Table[] = [];
  function place(name: string): void {
    const own = unplaced.get(name);
    if (!own) return;
    unplaced.delete(name);
    for (const { child, parent } of references) if (child === name) place(parent);
    tables.push({ name, columns: own });
  }
  for (const name of [...unplaced.keys()]) place(name);
  return tables;
}

function selected({ name, type }: Column): string {
  if (type === TIME) return `(extract(epoch from ${quoted(name)}) * 1000)::bigint`;
  return type === "boolean" ? `${quoted(name)}::int` : quoted(name);
}

function sent({ type }: Column, cell: Cell | undefined): unknown {
  return type === TIME && typeof cell === "number" ? new Date(cell).toISOString() : cell;
}

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export function postgresSide(client: pg.Client): Side {
  const fetch = async (count: number, cursor: string): Promise<Row[]> =>
    (await client.query<Row>({ text: `fetch ${count} from ${cursor}`, rowMode: "array", types })).rows;
  return {
    // One cursor runs ahead with the sizes of the rows, so that the other is never asked for too much at once.
    async *batchesOf({ name, columns }) {
      const sizes = columns
        .filter(({ type }) => type === "text" || type === "bytea")
        .map((column) => `coalesce(octet_length(${quoted(column.name)}), 0)`);
      await client.query(
        `set local synchronize_seqscans = off;
         declare sizes no scroll cursor for select ${[0, ...sizes].join(" + ")} from ${quoted(name)};
         declare cells no scroll cursor for select ${columns.map(selected)} from ${quoted(name)}`,
      );
      for (;;) {
        const ahead = await fetch(BATCH.rows, "sizes");
        if (ahead.length === 0) break;
        for (const { length } of inBatches(ahead, ([bytes]) => Number(bytes)))
          yield await fetch(length, "cells");
      }
      await client.query("close all");
    },
    async insert(table, rows) {
      const { columns } = table;
      for (const chunk of chunksOf(rows, Math.floor(MOST_PARAMETERS / columns.length))) {
        const marks = chunk.map(
          (_, row) => `(${columns.map((_, at) => `$${row * columns.length + at + 1}`)})`,
        );
        await client.query(
          `insert into ${quoted(table.name)} (${columnList(table)}) values ${marks}`,
          chunk.flatMap((row) => columns.map((column, at) => sent(column, row[at]))),
        );
      }
    },
    exec: (sql) => client.query(sql),
  };
}

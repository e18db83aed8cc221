import { existsSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { query } from "../support/databases.ts";

export const P = "/api/projects/default";

const isPostgres = (location) => location.startsWith("postgres");

/** As the database lists them, so that a table added later is looked at too. */
export async function tablesOf(location) {
  const rows = await query(
    location,
    isPostgres(location)
      ? "select tablename as name from pg_tables where schemaname = current_schema()"
      : "select name from pragma_table_list where schema = 'main' and type = 'table' and name not glob 'sqlite_*'",
  );
  return rows.map(({ name }) => name).sort();
}

/** The tables in which a row matches. */
export async function tablesHolding({ databaseLocation: location }, pattern) {
  const names = await tablesOf(location);
  if (isPostgres(location)) {
    const selects = names.map((name) => `select '${name}' as name, t::text as row from "${name}" t`);
    const rows = await query(location, selects.join(" union all "));
    return [...new Set(rows.filter(({ row }) => pattern.test(row)).map(({ name }) => name))].sort();
  }
  const holding = [];
  for (const name of names)
    if (pattern.test(JSON.stringify(await query(location, `select * from "${name}"`)))) holding.push(name);
  return holding;
}

/** What matches among the bytes of a SQLite file and of its write-ahead log. */
export function bytesMatching(path, pattern) {
  const bytes = [path, `${path}-wal`].filter(existsSync).map((file) => readFileSync(file, "latin1"));
  return [...new Set(bytes.join("\n").match(new RegExp(pattern, "gi")))];
}

export async function logIds(api, search = "", project = P) {
  return (await api.get(`${project}/logs?limit=1000&${search}`)).items.map(({ id }) => id).sort();
}

export async function attach(url, text) {
  const reply = await fetch(`${url}${P}/attachments?name=note.txt`, {
    method: "POST",
    headers: { "content-type": "application/octet-stream" },
    body: text,
  });
  expect(reply.status).toBe(200);
  return reply.json();
}

export async function countOf(workspace, rows) {
  return Number((await workspace.query(`select count(*) as count from ${rows}`))[0].count);
}

/** Moves a column's times into the past. */
export function age(workspace, table, column, days) {
  const span = isPostgres(workspace.databaseLocation) ? `interval '${days} days'` : days * 86_400_000;
  return workspace.query(`update ${table} set ${column} = ${column} - ${span}`);
}

// A Hono route that inserts logs into one table, with full sync, and checks nothing. Argument: the database's path.
import { serve } from "@hono/node-server";
import Database from "better-sqlite3";
import { Hono } from "hono";

const database = new Database(process.argv[2]);
database.pragma("journal_mode = WAL");
database.pragma("synchronous = FULL");
database.exec("create table logs (id text primary key, created_at text, log text)");
const insert = database.prepare("insert into logs values (?, ?, ?)");
const store = database.transaction((logs) => {
  for (const log of logs) insert.run(log.id, log.createdAt, JSON.stringify(log));
});

const app = new Hono().post("/api/projects/:project/logs", async (c) => {
  const { logs } = await c.req.json();
  store(logs);
  return c.json({ ids: logs.map(({ id }) => id), rejected: [] });
});
serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" }, ({ port }) =>
  console.error(`http://127.0.0.1:${port}`),
);
process.on("SIGTERM", () => process.exit());

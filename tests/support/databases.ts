import { randomUUID } from "node:crypto";
import { describe } from "vitest";

const SERVER = process.env.THUMBWHEEL_TEST_POSTGRES;

/** Of a workspace that names none. */
export const DEFAULT_DATABASE = process.env.THUMBWHEEL_TEST_DATABASE || "sqlite";
if (!["sqlite", "postgres"].includes(DEFAULT_DATABASE))
  throw new Error('THUMBWHEEL_TEST_DATABASE must be "sqlite" or "postgres".');

/**
 * A describe block that runs once on each database.
 *
 * @example
 * describeOnBothDatabases("reviews", (database) => {
 *   test("…", async () => {
 *     const workspace = await createWorkspace({ database });
 */
export function describeOnBothDatabases(name, body) {
  describe(`${name} on SQLite`, () => body("sqlite"));
  const note = SERVER ? "" : " (skipped: no server was found, and THUMBWHEEL_TEST_POSTGRES is not set)";
  describe.skipIf(!SERVER)(`${name} on PostgreSQL${note}`, () => body("postgres"));
}

/** The rows of one statement, run straight on a SQLite file or a postgres:// URL. */
export async function query(location, sql) {
  if (/^postgres(ql)?:/.test(location)) {
    const { Client } = await import("pg");
    const client = new Client(location);
    await client.connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }
  const { default: Database } = await import("better-sqlite3");
  const database = new Database(location, { fileMustExist: true });
  try {
    const statement = database.prepare(sql);
    if (statement.reader) return statement.all();
    statement.run();
    return [];
  } finally {
    database.close();
  }
}

export async function createPostgresDatabase() {
  if (!SERVER) throw new Error("This needs PostgreSQL. Install it, or set THUMBWHEEL_TEST_POSTGRES.");
  const name = `thumbwheel_${randomUUID().replaceAll("-", "")}`;
  await query(SERVER, `create database ${name}`);
  const url = new URL(SERVER);
  url.pathname = name;
  return { url: url.href, drop: () => query(SERVER, `drop database ${name} with (force)`) };
}

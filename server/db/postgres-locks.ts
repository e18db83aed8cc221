import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { PlaceLocks } from "./places.ts";

const PING_MS = 2000;
const RECONNECT_MS = 100;

/** A machine that vanishes closes no connection, so PostgreSQL (from 14) is asked to end one that falls silent. */
const END_IF_SILENT =
  "select set_config(name, '15s', false) from pg_settings where name = 'idle_session_timeout'";
const LOCKABLE =
  "select name from unnest($1::text[]) name where pg_try_advisory_lock(hashtextextended(name, 1))";

/** Advisory locks on a connection of their own. They end with it, and so with the process. */
export function postgresLocks(config: pg.ClientConfig): PlaceLocks & { close(): Promise<void> } {
  const held = new Set<string>();
  let session: Promise<pg.Client> | undefined;
  let previous: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  async function connect(): Promise<pg.Client> {
    const client = new pg.Client({ ...config, query_timeout: 15_000 });
    client.on("error", () => {});
    await client.connect();
    client.once("end", () => {
      session = undefined;
      void regain();
    });
    try {
      await client.query(END_IF_SILENT);
      // The work behind these went on while the database was away.
      await client.query(LOCKABLE, [[...held]]);
    } catch (error) {
      // A query that timed out leaves its connection open, and may yet take locks.
      await client.end();
      throw error;
    }
    return client;
  }

  function query(text: string, values?: unknown[]): Promise<{ name: string }[]> {
    const rows = previous.then(async () => {
      if (isClosed) throw new Error("The database has been closed.");
      session ??= connect();
      const client = await session.catch((error: unknown) => {
        session = undefined;
        throw error;
      });
      return client.query(text, values).then(
        (result) => result.rows,
        async (error: unknown) => {
          // What the session holds is now unknown. A new one takes just what it should.
          await client.end();
          throw error;
        },
      );
    });
    previous = rows.catch(() => {});
    return rows;
  }

  const ping = (): Promise<boolean> => query("select 1").then(Boolean, () => false);

  async function regain(): Promise<void> {
    while (!isClosed && held.size > 0 && !(await ping())) await sleep(RECONNECT_MS);
  }

  const pinging = setInterval(() => held.size > 0 && ping(), PING_MS).unref();
  return {
    async lockFirst(names) {
      const [row] = await query(`${LOCKABLE} limit 1`, [names]);
      if (row) held.add(row.name);
      return row?.name;
    },
    async unlock(name) {
      held.delete(name);
      if (session) await query("select pg_advisory_unlock(hashtextextended($1, 1))", [name]).catch(() => {});
    },
    async close() {
      isClosed = true;
      clearInterval(pinging);
      await session?.then((client) => client.end()).catch(() => {});
    },
  };
}

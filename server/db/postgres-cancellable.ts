import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import type pg from "pg";

/** Reads through `pool`, and has the server stop a query once the signal aborts. That is asked through `other`. */
export function cancellableOrm(pool: pg.Pool, other: pg.Pool, signal: AbortSignal): NodePgDatabase {
  async function query(config: pg.QueryConfig, values: unknown[]): Promise<pg.QueryResult> {
    const client = (await pool.connect()) as pg.PoolClient & { processID: number };
    const cancel = (): void =>
      void other.query("select pg_cancel_backend($1)", [client.processID]).catch(() => {});
    signal.addEventListener("abort", cancel);
    try {
      signal.throwIfAborted();
      return await client.query(config, values);
    } finally {
      signal.removeEventListener("abort", cancel);
      // A cancellation may still be on its way, so the connection is closed before it can stop another's query.
      client.release(signal.aborted);
    }
  }
  return drizzle({ client: { query } as pg.Client, casing: "snake_case" });
}

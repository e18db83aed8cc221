import { getTableColumns, sql } from "drizzle-orm";
import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import pg from "pg";
import { messageOf, UserError } from "../../shared/errors.ts";
import { storable } from "./kit.ts";
import { CREATE_JOURNAL, pendingStatements, READ_JOURNAL } from "./migrations.ts";
import { isOutage } from "./outage.ts";
import { Places } from "./places.ts";
import { cancellableOrm } from "./postgres-cancellable.ts";
import { postgresLocks } from "./postgres-locks.ts";
import { chunksOf } from "./queries.ts";
import { type Db, readerOf, type Tx, writerOf } from "./types.ts";

const MOST_PARAMETERS = 30_000;
const POOL_SIZE = 6;
const SLOW_POOL_SIZE = 3;

function txOf(orm: NodePgDatabase): Tx {
  return {
    ...writerOf(orm, "postgres"),
    async insertMany(table, rows, options) {
      const width = Object.keys(getTableColumns(table)).length;
      for (const chunk of chunksOf(rows, Math.floor(MOST_PARAMETERS / width))) {
        const insert = orm.insert(table).values(chunk);
        await (options?.skipConflicts ? insert.onConflictDoNothing() : insert);
      }
    },
    async lock(name) {
      await orm.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
    },
  };
}

async function migrate(orm: NodePgDatabase): Promise<void> {
  await txOf(orm).lock("thumbwheel migrations");
  await orm.execute(CREATE_JOURNAL);
  const applied = (await orm.execute(READ_JOURNAL)).rows.map(({ id }) => Number(id));
  for (const statement of pendingStatements("postgres", applied, "The PostgreSQL database")) {
    await orm.execute(statement);
  }
}

/** Given a pool, drizzle never returns a connection on which `begin` fails, as it does when the server restarts. */
async function transact<Value>(pool: pg.Pool, work: (orm: NodePgDatabase) => Promise<Value>): Promise<Value> {
  const client = await pool.connect();
  let isLost = false;
  try {
    return await drizzle(client, { casing: "snake_case" }).transaction(work);
  } catch (error) {
    isLost = isOutage(error);
    throw error;
  } finally {
    client.release(isLost);
  }
}

const storableValue = (value: unknown): unknown => (typeof value === "string" ? storable(value) : value);

/** Text that is compared with an expression passes through no column's type, and its NUL would fail the query. */
class Client extends pg.Client {
  override query = ((query: unknown, values: unknown, ...rest: unknown[]): unknown => {
    const given = [query, Array.isArray(values) ? values.map(storableValue) : values, ...rest];
    return Reflect.apply(super.query, this, given);
  }) as pg.Client["query"];
}

function poolOf(config: pg.ClientConfig, max = POOL_SIZE): pg.Pool {
  const pool = new pg.Pool({ ...config, max, Client });
  // A lost connection must not end the process: its query fails, and the pool makes a new one.
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}

export async function openPostgres(url: string): Promise<Db> {
  const config = {
    connectionString: url,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  // Apart, as transactions that wait for one lock would otherwise take every connection from pages and keys.
  const [pool, writing] = [poolOf(config), poolOf(config)];
  const slow = poolOf(config, SLOW_POOL_SIZE);
  const orm = drizzle(pool, { casing: "snake_case" });
  try {
    await transact(writing, migrate);
  } catch (error) {
    await writing.end();
    if (error instanceof UserError) throw error;
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw new UserError(`Cannot open the PostgreSQL database: ${cause}. Check THUMBWHEEL_DB.`);
  }
  const locks = postgresLocks(config);
  return {
    ...readerOf(orm, "postgres"),
    tx: (work) => transact(writing, (transaction) => work(txOf(transaction))),
    // Its commits wait for the disk without holding up this process, so none is left for later.
    synced: async () => {},
    cancellable: (signal) => readerOf(cancellableOrm(slow, pool, signal), "postgres"),
    places: new Places(locks),
    executeSql: (text, values) => pool.query(text, values),
    async close() {
      await locks.close();
      await Promise.all([pool.end(), writing.end(), slow.end()]);
    },
  };
}

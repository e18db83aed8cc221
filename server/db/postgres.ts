import { getTableColumns, sql } from "drizzle-orm";
import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import pg from "pg";
import { messageOf, UserError } from "../../shared/errors.ts";
import { CREATE_JOURNAL, pendingStatements, READ_JOURNAL } from "./migrations.ts";
import { chunksOf } from "./queries.ts";
import { type Db, readerOf, type Tx, writerOf } from "./types.ts";

const MOST_PARAMETERS = 30_000;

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

export async function openPostgres(url: string): Promise<Db> {
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 30_000 });
  // A lost connection must not end the process: its query fails, and the pool makes a new one.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const orm = drizzle(pool, { casing: "snake_case" });
  try {
    await orm.transaction(migrate);
  } catch (error) {
    await pool.end();
    if (error instanceof UserError) throw error;
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw new UserError(`Cannot open the PostgreSQL database: ${cause}. Check THUMBWHEEL_DB.`);
  }
  return {
    ...readerOf(orm, "postgres"),
    tx: (work) => orm.transaction((transaction) => work(txOf(transaction))),
    close: () => pool.end(),
  };
}

import { drizzleAdapter } from "better-auth/adapters/drizzle";
import type { BetterAuthOptions, DBAdapter } from "better-auth/types";
import { getTableColumns, lte } from "drizzle-orm";
import type { Db, Reader } from "../../db/types.ts";
import { digestOf } from "../secrets.ts";
import { accessTables } from "../tables.ts";

/** Our tables as better-auth's database. It writes only sessions, and the logins of single sign-on. */
export function authStore(db: Db): (options: BetterAuthOptions) => DBAdapter {
  const { users, sessions, logins } = accessTables(db);
  const schema = { user: users, session: sessions, account: logins };
  const provider = db.dialect === "sqlite" ? "sqlite" : "pg";

  return (options) => {
    const adapterOn = (on: Reader): DBAdapter => drizzleAdapter(on, { provider, schema })(options);
    const create: DBAdapter["create"] = (given) =>
      db.tx(async (tx) => {
        // We have no columns for a provider's tokens, or for a session's network address.
        const columns = getTableColumns(schema[given.model as keyof typeof schema]);
        const data = Object.fromEntries(Object.entries(given.data).filter(([name]) => name in columns));
        if (given.model !== "session") return adapterOn(tx).create({ ...given, data });
        const { token } = data;
        await tx.delete(sessions).where(lte(sessions.expiresAt, new Date()));
        const stored = await adapterOn(tx).create({ ...given, data: { ...data, token: digestOf(token) } });
        return { ...stored, token } as never;
      });
    const store: DBAdapter = { ...adapterOn(db), create, transaction: (work) => work(store) };
    return store;
  };
}

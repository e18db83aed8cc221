import type { Db, Reader } from "../db/types.ts";
import { projectTables } from "./tables.ts";

/** Where this database was last served, so that a command's links lead there. */
export async function serverAddressOf(db: Reader): Promise<string | undefined> {
  const [row] = await db.select().from(projectTables(db).serverAddress);
  return row?.url;
}

export async function saveServerAddress(db: Db, url: string): Promise<void> {
  if ((await serverAddressOf(db)) === url) return;
  await db.tx((tx) => {
    const { serverAddress: table } = projectTables(tx);
    return tx.insert(table).values({ id: 1, url }).onConflictDoUpdate({ target: table.id, set: { url } });
  });
}

import { and, eq, gt, lte, sql } from "drizzle-orm";
import { TooSoon } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { type Db, only, type Tx } from "../../db/types.ts";
import { digestOf } from "../secrets.ts";
import { accessTables } from "../tables.ts";

const WINDOW_MS = 15 * 60_000;
const MOST_FOR_EMAIL = 10;
const MOST_FROM_ADDRESS = 50;

// People type passwords into the wrong field, so not even the email is kept.
const emailSource = (email: string): string => digestOf(`email ${email}`);
const addressSource = (address: string): string => digestOf(`address ${address}`);

async function count(tx: Tx, source: string, most: number): Promise<void> {
  const { signInAttempts: attempts } = accessTables(tx);
  const counted = only(
    await tx
      .insert(attempts)
      .values({ source, count: 1, expiresAt: new Date(Date.now() + WINDOW_MS) })
      .onConflictDoUpdate({ target: attempts.source, set: { count: sql`${attempts.count} + 1` } })
      .returning(),
  );
  if (counted.count <= most) return;
  const seconds = Math.max(1, Math.ceil((counted.expiresAt.getTime() - Date.now()) / 1000));
  throw new TooSoon(
    `Too many wrong passwords. Try again in ${plural(Math.ceil(seconds / 60), "minute")}.`,
    seconds,
  );
}

export async function forgetAttempts(tx: Tx, email: string): Promise<void> {
  const { signInAttempts: attempts } = accessTables(tx);
  await tx.lock("sign-in attempts");
  await tx.delete(attempts).where(eq(attempts.source, emailSource(email)));
}

/** Counts an attempt before it is tried, so that many at once gain nothing, and takes it back if it succeeds. */
export async function limitingAttempts<Value>(
  db: Db,
  { email, address }: { email: string; address: string },
  attempt: () => Promise<Value>,
): Promise<Value> {
  const { signInAttempts: attempts } = accessTables(db);
  await db.tx(async (tx) => {
    await tx.lock("sign-in attempts");
    await tx.delete(attempts).where(lte(attempts.expiresAt, new Date()));
    await count(tx, addressSource(address), MOST_FROM_ADDRESS);
    await count(tx, emailSource(email), MOST_FOR_EMAIL);
  });
  const value = await attempt();
  await db.tx(async (tx) => {
    await forgetAttempts(tx, email);
    await tx
      .update(attempts)
      .set({ count: sql`${attempts.count} - 1` })
      .where(and(eq(attempts.source, addressSource(address)), gt(attempts.count, 0)));
  });
  return value;
}

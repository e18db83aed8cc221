import { and, eq, type SQL } from "drizzle-orm";
import { newId } from "../../base/identity.ts";
import type { Reader, Tx } from "../../db/types.ts";
import { accessTables } from "../tables.ts";
import type { StoredUser } from "../users.ts";
import { forgetAttempts } from "./attempts.ts";

/** better-auth's name for a login by password. */
const BY_PASSWORD = "credential";

/** It is slow by design, so never call it in a transaction. */
export async function hashPassword(password: string): Promise<string> {
  return (await import("better-auth/crypto")).hashPassword(password);
}

function isPasswordOf(db: Reader, userId: string): SQL | undefined {
  const { logins } = accessTables(db);
  return and(eq(logins.userId, userId), eq(logins.providerId, BY_PASSWORD));
}

export async function passwordHashOf(db: Reader, userId: string): Promise<string | undefined> {
  const [login] = await db.select().from(accessTables(db).logins).where(isPasswordOf(db, userId));
  return login?.password ?? undefined;
}

/** Ends the user's sessions, and the links that would set a password. With null, they have none. */
export async function replacePassword(tx: Tx, user: StoredUser, hash: string | null): Promise<void> {
  const { logins, sessions, invitations } = accessTables(tx);
  await tx.lock(`password ${user.id}`);
  await tx.delete(logins).where(isPasswordOf(tx, user.id));
  await tx.delete(sessions).where(eq(sessions.userId, user.id));
  await tx.delete(invitations).where(eq(invitations.userId, user.id));
  await forgetAttempts(tx, user.email);
  if (hash === null) return;
  const now = new Date();
  await tx.insert(logins).values({
    ...{ id: newId(), userId: user.id, providerId: BY_PASSWORD, accountId: user.id },
    ...{ password: hash, createdAt: now, updatedAt: now },
  });
}

import { and, eq, gt } from "drizzle-orm";
import type { Db, Reader } from "../../db/types.ts";
import { digestOf } from "../secrets.ts";
import { accessTables } from "../tables.ts";
import type { StoredUser } from "../users.ts";

export const SESSION_SECONDS = 14 * 86_400;
export const COOKIE_PREFIX = "thumbwheel";

export function sessionCookieName(isSecure: boolean): string {
  return `${isSecure ? "__Secure-" : ""}${COOKIE_PREFIX}.session_token`;
}

/** better-auth puts a signature after the token, which adds nothing to a look-up by hash. */
function digestIn(cookie: string): string {
  return digestOf(cookie.split(".")[0] ?? "");
}

export async function userOfSession(db: Reader, cookie: string): Promise<StoredUser | undefined> {
  const { sessions, users } = accessTables(db);
  const [found] = await db
    .select({ user: users })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.token, digestIn(cookie)), gt(sessions.expiresAt, new Date())));
  return found?.user;
}

export async function endSession(db: Db, cookie: string): Promise<void> {
  const { sessions } = accessTables(db);
  await db.tx((tx) => tx.delete(sessions).where(eq(sessions.token, digestIn(cookie))));
}

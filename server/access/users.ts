import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import type { ListedUser, User } from "../../shared/access/access.ts";
import { UserError } from "../../shared/errors.ts";
import { newId } from "../base/identity.ts";
import { groupBy } from "../db/queries.ts";
import { only, type Reader, type Tx } from "../db/types.ts";
import { audit } from "../projects/audit.ts";
import { rolesOf } from "./members.ts";
import { newSecret } from "./secrets.ts";
import { accessTables } from "./tables.ts";

export type StoredUser = ReturnType<typeof accessTables>["users"]["$inferSelect"];

export function shownUser({ id, email, name, admin, createdAt }: StoredUser): User {
  return { id, email, name, admin, createdAt: createdAt.toISOString() };
}

async function userWhere(db: Reader, condition?: SQL): Promise<StoredUser | undefined> {
  return (await db.select().from(accessTables(db).users).where(condition).limit(1))[0];
}

export async function hasAccounts(db: Reader): Promise<boolean> {
  return (await userWhere(db)) !== undefined;
}

export function findUser(db: Reader, email: string): Promise<StoredUser | undefined> {
  return userWhere(db, eq(accessTables(db).users.email, email));
}

export async function getUser(db: Reader, idOrEmail: string): Promise<StoredUser> {
  const { users } = accessTables(db);
  const user = await userWhere(db, eq(idOrEmail.includes("@") ? users.email : users.id, idOrEmail));
  if (!user) throw new UserError(`There is no account "${idOrEmail}".`, "not_found");
  return user;
}

export async function listUsers(db: Reader): Promise<ListedUser[]> {
  const { users } = accessTables(db);
  const byUser = groupBy(await rolesOf(db), ({ userId }) => userId);
  return (await db.select().from(users).orderBy(users.email)).map((user) => ({
    ...shownUser(user),
    roles: (byUser.get(user.id) ?? []).map(({ project, role }) => ({ project, role })),
  }));
}

export function userNamed(db: Reader, name: string): Promise<StoredUser | undefined> {
  return userWhere(db, sql`lower(${accessTables(db).users.name}) = lower(${name})`);
}

/** Each reviewer's latest verdict stands, and reviewers are told apart by name. */
export async function requireFreeName(db: Reader, name: string, email: string): Promise<void> {
  if (name.includes("@") && name.toLowerCase() !== email)
    throw new UserError("A name cannot be another email address.");
  const holder = await userNamed(db, name);
  if (holder && holder.email !== email)
    throw new UserError(`Someone here is named "${name}" already. Add an initial or a surname.`, "conflict");
}

interface NewUser {
  email: string;
  name?: string;
  admin?: boolean;
  emailVerified: boolean;
}

export async function createUser(
  tx: Tx,
  { email, name = email, admin = false, emailVerified }: NewUser,
): Promise<StoredUser> {
  const { users, signInSettings } = accessTables(tx);
  await tx.lock("users");
  if (await findUser(tx, email)) throw new UserError(`${email} has an account already.`, "conflict");
  await requireFreeName(tx, name, email);
  await tx.insert(signInSettings).values({ id: 1, cookieKey: newSecret() }).onConflictDoNothing();
  const now = new Date();
  const user = { id: newId(), email, name, admin, emailVerified, createdAt: now, updatedAt: now };
  await audit(tx, null, "user.add", email, { admin });
  return only(await tx.insert(users).values(user).returning());
}

/** For changes made in the browser, where nobody would be left to undo them. */
export async function refuseLastAdmin(tx: Tx, user: StoredUser): Promise<void> {
  const { users } = accessTables(tx);
  await tx.lock("users");
  if (await userWhere(tx, and(eq(users.admin, true), ne(users.id, user.id)))) return;
  throw new UserError(`${user.email} is the only administrator. Make another one first.`, "conflict");
}

export async function setAdmin(tx: Tx, user: StoredUser, admin: boolean): Promise<StoredUser> {
  const { users } = accessTables(tx);
  if (user.admin === admin) return user;
  await audit(tx, null, "user.change", user.email, { admin });
  return only(await tx.update(users).set({ admin }).where(eq(users.id, user.id)).returning());
}

/** Their sessions and roles go too. Their reviews stay, under their name. */
export async function removeUser(tx: Tx, user: StoredUser): Promise<void> {
  const { users, invitations } = accessTables(tx);
  for (const { projectId, role } of await rolesOf(tx, user.id))
    await audit(tx, projectId, "member.remove", user.email, { role });
  await audit(tx, null, "user.remove", user.email);
  await tx.delete(invitations).where(eq(invitations.email, user.email));
  await tx.delete(users).where(eq(users.id, user.id));
}

export async function turnOffSignIn(tx: Tx): Promise<void> {
  await tx.lock("users");
  if (await hasAccounts(tx))
    throw new UserError(
      "There are still accounts. Remove each with: thumbwheel users remove EMAIL",
      "conflict",
    );
  await tx.delete(accessTables(tx).signInSettings);
  await audit(tx, null, "sign-in.turn-off", "the server");
}
